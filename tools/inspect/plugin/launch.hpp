// One launch of a kernel: it sums the counts of its groups, and records them.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <mutex>
#include <optional>

#include "inspect/plugin/code.hpp"
#include "inspect/plugin/group.hpp"
#include "inspect/plugin/shadow.hpp"

namespace oclgrind {
class Kernel;
class KernelInvocation;
class WorkGroup;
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

/// Where a work-item is in its launch.
struct Position {
    std::array<std::size_t, 3> item;  ///< Its global id.
    std::array<std::size_t, 3> group;
    Count number = 0;  ///< Row by row through the whole range.
};

/// Oclgrind runs groups on several threads, and any of them may call these functions.
class Launch {
public:
    Launch(const oclgrind::KernelInvocation& invocation, const Settings& settings, Stamp start);

    const Code& code() const { return code_; }
    const std::string& id() const { return blank_.id; }
    Count items() const { return blank_.largest_launch; }
    const oclgrind::Kernel& kernel() const;

    /// The first work-item of `group`. After its last comes a stamp for the group as a whole.
    Actor first_actor(const oclgrind::WorkGroup& group) const;

    /// The first stamp that is free for the next launch.
    Stamp end() const;

    /// Nothing if the stamp is not that of a work-item of this launch.
    std::optional<Position> position_of(Stamp stamp) const;

    Group make_group(const oclgrind::WorkGroup& group) const;
    void begin_item() { ++items_begun_; }
    void note_repeat(Count line, Stamp earlier, Stamp later);
    void finish_group(const oclgrind::WorkGroup& finished, Group& group);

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
    const Stamp first_stamp_;
    const Stamp stamps_per_group_;
    Profile blank_;
    const Clock::time_point start_ = Clock::now();
    std::atomic<Count> items_begun_ = 0;
    std::atomic<bool> met_repeat_ = false;

    std::recursive_mutex mutex_;  ///< For all below.
    Profile counts_;
    bool announced_ = false;
    Clock::time_point recorded_ = start_;
};

}  // namespace inspect
