// Process control: every system call of the checker, its runner and the inspector. It needs POSIX.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace tools {

/// How a process ended.
struct Ended {
    int exit_code = 0;
    std::string signal;  ///< What killed it, such as "Segmentation fault"; empty if it exited.
    bool timed_out = false;
    std::string output;  ///< The start of its standard output and standard error.

    bool succeeded() const { return exit_code == 0 && signal.empty(); }
};

/// A command that runs with no input. When this object goes, so does all that it started.
class Process {
public:
    /// `temp_dir` is for its temporary files.
    Process(std::vector<std::string> command, const fs::path& temp_dir);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Waits for its end, for at most `limit` from now.
    Ended wait(std::chrono::seconds limit);

private:
    bool read_into(std::string& text) const;
    bool has_ended() const;
    int stop();

    int id_ = 0;
    int output_ = -1;
};

/// True if `command` is the path of a program, or the name of one on the search path.
bool is_installed(const std::string& command);

/// Thrown after Ctrl-C, so that destructors stop processes and remove files.
struct Interrupted {
    int signal;
};

/// From now on, Process::wait() and rest() throw Interrupted after Ctrl-C or a request to end.
void catch_interrupts();

/// Sleeps for `time`.
void rest(std::chrono::milliseconds time);

/// Call it first in a program that a Process started. It also turns core files off.
void remember_parent();

/// Ends this process, and all that it started, if its parent has been killed.
void end_if_orphaned();

/// Returns once every other thread of this process waits for something, or after about a second.
void yield_to_other_threads();

/// The most memory that this process has held, in bytes.
std::size_t peak_memory();

/// Loads a shared library, and finds `name` in it. Throws std::runtime_error if either fails.
void* load_symbol(const fs::path& library, const char* name);

/// The library function that this program's own function `name` hides.
void* hidden_symbol(const char* name);

}  // namespace tools
