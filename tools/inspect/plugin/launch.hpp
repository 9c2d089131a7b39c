// One launch of a kernel: it sums the counts of its groups, and records them.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <mutex>

#include "inspect/plugin/code.hpp"
#include "inspect/plugin/group.hpp"

namespace oclgrind {
class Kernel;
class KernelInvocation;
class WorkGroup;
class WorkItem;
}  // namespace oclgrind

namespace inspect {

/// What the variables of inspect::setting say.
struct Settings {
    std::filesystem::path folder;
    Count warp = 0;
    bool samples = false;
    bool announce = false;

    static Settings from_environment();
};

/// Oclgrind runs groups on several threads, and any of them may call these functions.
class Launch {
public:
    Launch(const oclgrind::KernelInvocation& invocation, const Settings& settings);

    const Code& code() const { return code_; }
    const std::string& id() const { return blank_.id; }
    Count items() const { return blank_.largest_launch; }
    const oclgrind::Kernel& kernel() const;

    /// The work-item's number in the launch, row by row.
    Count number_of(const oclgrind::WorkItem& item) const;

    void begin_item() { ++items_begun_; }
    void note_repeat(const Repeat& repeat);
    void finish_group(const oclgrind::WorkGroup& finished, Group& group);

    /// True once, so that a fault which every work-item has is reported once.
    bool is_first_unset_value() { return !met_unset_value_.exchange(true); }

    /// Says so, once, if the launch is going to take long. From then on it records every second,
    /// so that a run which is stopped still has a report.
    void watch_pace();

    /// Adds to the recording what has been counted since the last time.
    void record();

private:
    using Clock = std::chrono::steady_clock;

    const oclgrind::KernelInvocation& invocation_;
    const Settings& settings_;
    const Code code_;
    Profile blank_;
    const Clock::time_point start_ = Clock::now();
    std::atomic<Count> items_begun_ = 0;
    std::atomic<bool> met_unset_value_ = false;

    std::recursive_mutex mutex_;  ///< For all below.
    Profile counts_;
    bool announced_ = false;
    Clock::time_point recorded_ = start_;
};

}  // namespace inspect
