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

/// Runs `command` with no input, and with `temp_dir` for its temporary files. However this
/// function is left, the process and all that it started are gone.
Ended run_process(std::vector<std::string> command, const fs::path& temp_dir,
                  std::chrono::seconds limit);

/// True if `command` is the path of a program, or the name of one on the search path.
bool is_installed(const std::string& command);

/// Thrown after Ctrl-C, so that destructors stop processes and remove files.
struct Interrupted {
    int signal;
};

/// From now on, run_process() and rest() throw Interrupted after Ctrl-C or a request to end.
void catch_interrupts();

/// Sleeps for `time`.
void rest(std::chrono::milliseconds time);

/// Call it first in a process that run_process() started. It also turns core files off.
void remember_parent();

/// Ends this process, and all that it started, if its parent has been killed.
void end_if_orphaned();

/// The most memory that this process has held, in bytes.
std::size_t peak_memory();

/// Loads a shared library, and finds `name` in it. Throws std::runtime_error if either fails.
void* load_symbol(const fs::path& library, const char* name);

/// The library function that this program's own function `name` hides.
void* hidden_symbol(const char* name);

}  // namespace tools
