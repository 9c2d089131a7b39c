// What a trial may cost on the simulator. tools/simulator/judge/target.ts does the scoring.
#pragma once

#include <cstdint>
#include <optional>

namespace exercises {

/// How the work-items of a group must work together. Each includes the one before.
enum class Method : std::uint8_t {
    any,
    barrier,       ///< They wait for each other, to combine or share something.
    local_memory,  ///< They share it through local memory.
    tree,          ///< They combine it there in a few levels, with no atomics.
};

/// Each count is the most that a trial may take, summed over all its work-items.
struct Target {
    using Limit = std::optional<std::uint64_t>;

    Limit global;  ///< Reads, writes and atomics. A vector is one access, however wide.
    Limit local;
    Limit global_bytes;
    Limit global_atomics;
    Limit sectors;        ///< Of reads and writes in global memory.
    Limit passes;         ///< Of reads and writes in local memory.
    Limit warp_steps;     ///< Operations, accesses and branches, counted once for a warp.
    Limit microseconds;   ///< The estimate for a million such work-items, on the default GPU.
    Limit active_lanes;   ///< The least that may take part in a step, on average.
    Limit bytes_read;     ///< The least from global memory, so that the host cannot do the work.
    Limit child_workers;  ///< The least work-items of enqueued kernels that must do some work.
    Limit sub_group_reductions;  ///< The least calls of sub_group_reduce_*, one for a sub-group.
    Method method = Method::any;

    /// The busiest work-item must make fewer than this many times its share of global accesses.
    double unevenness = 6;
};

/// The most estimated time that all the launches of a design exercise's trial may take together.
struct TimeTarget {
    double microseconds;

    /// The estimate is for so many such problems in each launch. One problem that the simulator can
    /// run leaves the GPU almost empty, and then neither coalescing nor the amount of work matters.
    std::uint32_t copies = 1;
};

}  // namespace exercises
