// Running the reader's program as a shell would: on our terminal, and with no time limit.
#pragma once

#include <string>
#include <vector>

namespace tools {

struct Ending {
    int exit_code = 0;
    int signal = 0;     ///< That killed it.
    int interrupt = 0;  ///< The signal by which the user stopped it, such as Ctrl-C's.

    /// The program's own code, if that is one of the course's.
    int course_exit_code() const;
};

/// Ctrl-C stops the program, and lets us carry on. On Linux it also ends if we are killed.
Ending run_in_foreground(std::vector<std::string> command);

}  // namespace tools
