/// @file
/// The command line: the options that all chapters share, and a way to add a chapter's own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace steps {

/// The values of the shared options.
struct Options {
    std::string device;                ///< `--device`, for choose_device(). Empty: the default.
    std::filesystem::path kernel_dir;  ///< `--kernel-dir`. Empty: use the embedded kernels.
    std::uint32_t seed = 1;            ///< `--seed`, for Random.
};

/// Which shared options a program takes, beside `--help`.
enum class Takes {
    device,            ///< `--device`.
    kernels,           ///< `--device` and `--kernel-dir`.
    kernels_and_seed,  ///< `--device`, `--kernel-dir` and `--seed`.
};

/// Declares options, then reads them. Each `value` must outlive the call to parse(), and is left
/// as it was if its option is not given.
class CommandLine {
public:
    /// `description` opens the `--help` text.
    explicit CommandLine(const std::string& description, Takes takes = Takes::kernels_and_seed);
    ~CommandLine();

    /// Adds a whole number from 1 to steps::max_elements. parse() throws InputError for any other.
    void size(const std::string& name, std::optional<std::size_t>& value, const std::string& help);

    /// Adds one word out of `choices`. parse() throws InputError for any other.
    void choice(const std::string& name, std::string& value,
                const std::vector<std::string>& choices, const std::string& help);

    /// Adds free text.
    void text(const std::string& name, std::string& value, const std::string& help);

    /// Adds the name of a file. parse() throws InputError for an empty one.
    void path(const std::string& name, std::filesystem::path& value, const std::string& help);

    /// Adds an option that takes no value.
    void flag(const std::string& name, bool& value, const std::string& help);

    /// Fills in every value. Throws InputError for bad usage, and HelpShown after `--help`, or
    /// EnvironmentError if the help cannot be written.
    Options parse(int argc, char** argv);

private:
    struct Parser;  // Keeps CLI11's header, which is slow to compile, in one source file.
    std::unique_ptr<Parser> parser_;
};

}  // namespace steps
