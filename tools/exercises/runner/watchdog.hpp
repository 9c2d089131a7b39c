// Ending the runner when an answer does not end by itself.
#pragma once

#include <chrono>
#include <ctime>
#include <mutex>
#include <string>

#include "shared/outcome.hpp"

namespace exercises {

/// Watches from a thread of its own, until finish() ends the process.
class Watchdog {
public:
    explicit Watchdog(Mailbox mailbox);

    /// Starts a stage, such as "in the trial with 37 elements", which may take `seconds`.
    void begin(const std::string& stage, int seconds);

    /// Leaves `outcome` for the checker, and ends the process without running any destructor.
    [[noreturn]] void finish(const Outcome& outcome);

private:
    void look();

    Mailbox mailbox_;
    std::recursive_mutex mutex_;
    std::string stage_;
    int seconds_ = 0;
    std::chrono::steady_clock::time_point wall_start_;
    std::clock_t processor_start_ = 0;
};

}  // namespace exercises
