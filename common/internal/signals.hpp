// What a program does about Ctrl-C and about a crash.
#pragma once

#include <string>

namespace steps {

/// While it lives, Ctrl-C and other requests to stop have to wait. They take effect at its end.
/// If several live at once, they take effect at the end of the last.
class DelayedInterrupts {
public:
    DelayedInterrupts();
    ~DelayedInterrupts();
    DelayedInterrupts(const DelayedInterrupts&) = delete;
    DelayedInterrupts& operator=(const DelayedInterrupts&) = delete;
};

/// From now on, a crash writes `text` to standard error before it ends the process.
void print_on_crash(std::string text);

}  // namespace steps
