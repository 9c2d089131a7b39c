#include "runner/watchdog.hpp"

#include <cstdlib>
#include <thread>

#include <fmt/format.h>

#include "shared/support.hpp"

namespace exercises {
namespace {

constexpr std::size_t most_memory = std::size_t{2} << 30U;

/// On a busy machine a right answer is slow too, so only time on a processor counts at first. An
/// answer that sleeps, or waits for a GPU, gets this many times as long by the wall clock.
constexpr int patience = 8;

}  // namespace

Watchdog::Watchdog(Mailbox mailbox) : mailbox_{std::move(mailbox)} {
    remember_parent();
    std::thread{[this] {
        while (true) {
            std::this_thread::sleep_for(std::chrono::milliseconds{50});
            end_if_orphaned();
            look();
        }
    }}.detach();
}

void Watchdog::excuse_simulator(const std::string& socket) {
    const std::lock_guard lock{mutex_};
    simulator_.emplace(socket);
}

void Watchdog::begin(const std::string& stage, int seconds) {
    const std::lock_guard lock{mutex_};
    mailbox_.put_stage(stage);
    stage_ = stage;
    seconds_ = seconds;
    simulator_start_ = simulator_seconds();
    wall_start_ = std::chrono::steady_clock::now();
    processor_start_ = std::clock();
}

void Watchdog::pause() {
    const std::lock_guard lock{mutex_};
    stage_.clear();
}

double Watchdog::simulator_seconds() const {
    try {
        return simulator_ ? std::stod(simulator_->ask({"seconds"}, end_if_orphaned).at(0)) : 0;
    } catch (const simulator::Refused&) {
        return simulator_start_;  // The trial reports a service that has ended.
    }
}

void Watchdog::finish(const Outcome& outcome) {
    const std::lock_guard lock{mutex_};
    mailbox_.put_outcome(outcome);
    std::_Exit(0);
}

void Watchdog::look() {
    const std::lock_guard lock{mutex_};
    if (stage_.empty()) {
        return;
    }
    if (peak_memory() > most_memory) {
        finish({Status::unsolved,
                fmt::format("Out of memory: it took over 2 GiB {}, and was stopped.\nLook for an "
                            "endless loop, or a size that has wrapped around.\n",
                            stage_)});
    }
    using Seconds = std::chrono::duration<double>;
    double wall = Seconds{std::chrono::steady_clock::now() - wall_start_}.count();
    if (wall > patience * seconds_) {
        wall -= simulator_seconds() - simulator_start_;
    }
    const double processor = static_cast<double>(std::clock() - processor_start_) / CLOCKS_PER_SEC;
    if ((wall > seconds_ && processor > seconds_) || wall > patience * seconds_) {
        finish({Status::unsolved,
                fmt::format("Endless loop: it was still running after {:.0f} seconds {}, and was "
                            "stopped.\nCheck that each loop comes nearer to its end, and that no "
                            "unsigned counter has to go below 0.\n",
                            wall, stage_)});
    }
}

}  // namespace exercises
