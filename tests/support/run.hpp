// Running a program as a user would, and judging how it ended. This needs a POSIX shell.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace steps::test {

using Words = std::vector<std::string>;

/// `first`, then `second`.
Words join(Words first, const Words& second);

/// Where and how to run a program.
struct Setting {
    Words environment;                ///< As `env` takes it: {"NAME=value"}, or {"-u", "NAME"}.
    std::filesystem::path directory;  ///< Empty: a scratch folder, removed afterwards.
};

/// How a program ended.
struct Run {
    std::string command;
    int exit_code = 0;  ///< 128 and the signal's number, if one killed it.
    std::string out;
    std::string err;

    /// The last line of standard output.
    std::string last_line() const;

    /// All of the above, for a failure message.
    std::string transcript() const;
};

/// The path of a program in build/bin.
std::string program_path(std::string_view name);

/// Runs any command, with no standard input.
Run run_command(const Words& command, const Setting& setting = {});

/// Runs a program from build/bin.
Run run_program(std::string_view name, const Words& arguments = {}, const Setting& setting = {});

/// The same with /dev/full for standard output, so that every write to it fails.
Run run_into_full_disk(std::string_view name, const Words& arguments);

/// True if `name` is a command on this machine.
bool is_installed(const std::string& name);

/// True if `text` holds `part`.
bool contains(std::string_view text, std::string_view part);

/// Checks for exit code 0, a last line that starts PASS, and `text` in the output.
void check_passes(const Run& run, std::string_view text = "");

/// Checks for exit code 1, a last line that starts FAIL, and `text` in the output.
void check_fails(const Run& run, std::string_view text = "");

/// Checks for `exit_code`, `text` on standard error, and no PASS.
void check_refuses(const Run& run, int exit_code, std::string_view text);

}  // namespace steps::test
