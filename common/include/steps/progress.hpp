/// @file
/// A message that shows that long work is still running.
#pragma once

#include <future>
#include <string>

namespace steps {

/// While it lives, shows `label` and the seconds so far on standard error. It starts after two
/// seconds, appears only on a terminal, and erases itself. Print nothing in the meantime.
class Progress {
public:
    /// `label` says what is being done: "Multiplying on the CPU".
    explicit Progress(std::string label);
    ~Progress();

private:
    std::promise<void> done_;
    std::future<void> ticker_;
};

/// Runs `work` under a Progress, and returns what it returns.
template <class Work>
auto with_progress(const std::string& label, Work work) {
    const Progress progress{label};
    return work();
}

}  // namespace steps
