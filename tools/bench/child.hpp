// Another program that answers each line with a line. It needs POSIX.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace bench {

/// The lines travel both ways on the program's standard input, which is a socket. So nothing that a
/// library prints can be mistaken for an answer.
///
/// The program, all that it started and its folder go when this object goes. They also go when our
/// process is killed.
class Child {
public:
    /// Starts `command`, and tells OpenMP and the BLAS libraries in it how many threads to use.
    Child(const std::vector<std::string>& command, std::size_t threads);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// For the files that we exchange with the program. It finds this folder in TMPDIR.
    const std::filesystem::path& folder() const;

    /// Sends a line, and waits for the answer. If the program ends instead, throws
    /// steps::EnvironmentError with the last lines that it printed.
    std::string ask(const std::string& line) const;

private:
    struct Parts;

    [[noreturn]] void fail() const;

    std::string name_;
    std::unique_ptr<Parts> parts_;
};

}  // namespace bench
