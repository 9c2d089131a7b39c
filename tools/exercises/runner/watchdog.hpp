// Ending the runner when an answer does not end by itself.
#pragma once

#include <chrono>
#include <ctime>
#include <mutex>
#include <optional>
#include <string>

#include "shared/outcome.hpp"
#include "simulator/link/connection.hpp"

namespace exercises {

/// Watches from a thread of its own, until finish() ends the process.
class Watchdog {
public:
    explicit Watchdog(Mailbox mailbox);

    /// From now on, the time that the service at `socket` spends on launches does not count.
    void excuse_simulator(const std::string& socket);

    /// Starts a stage, such as "in the trial with 37 elements", which may take `seconds`.
    void begin(const std::string& stage, int seconds);

    /// Nothing is limited until the next stage.
    void pause();

    /// Leaves `outcome` for the checker, and ends the process without running any destructor.
    [[noreturn]] void finish(const Outcome& outcome);

private:
    void look();
    double simulator_seconds() const;

    Mailbox mailbox_;
    std::recursive_mutex mutex_;
    std::string stage_;
    int seconds_ = 0;
    std::chrono::steady_clock::time_point wall_start_;
    std::clock_t processor_start_ = 0;
    std::optional<simulator::Connection> simulator_;
    double simulator_start_ = 0;
};

}  // namespace exercises
