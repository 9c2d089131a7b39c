#include "runner/target.hpp"

#include <fmt/format.h>

namespace exercises {
namespace {

using inspect::Access;
using inspect::Count;
using inspect::Totals;

/// The requests to one kind of memory.
struct Traffic {
    Totals reads;
    Totals writes;
    Totals atomics;
};

void add_traffic(Score& score, const char* space, const Traffic& traffic, Target::Limit most) {
    const Count total = traffic.reads.lanes + traffic.writes.lanes + traffic.atomics.lanes;
    const bool missed = most && total > *most;
    score.table += fmt::format("    {:<7}{:>8}{:>8}{:>8}{:>8}{:>8}{}\n", space, traffic.reads.lanes,
                               traffic.writes.lanes, traffic.atomics.lanes, total,
                               most ? std::to_string(*most) : "none", missed ? "  too many" : "");
    if (missed) {
        score.complaint = "Too many memory accesses";
    }
}

void add_limit(Score& score, const char* what, Count count, Target::Limit limit,
               const char* unit = "", bool is_least = false) {
    if (!limit) {
        return;
    }
    const bool missed = is_least ? count < *limit : count > *limit;
    const char* amount = is_least ? "few" : "many";
    score.table += fmt::format("    {:<31}{:>8}{:>8}{}\n", what, count, *limit,
                               missed ? fmt::format("  too {}", amount) : "");
    if (missed && score.complaint.empty()) {
        score.complaint = fmt::format("Too {} {}", amount, what);
        score.unit = unit;
    }
}

}  // namespace

Score score(const inspect::Profile& profile, const Target& target) {
    const Traffic global{profile.total(Access::global_load), profile.total(Access::global_store),
                         profile.total(Access::global_atomic)};
    const Traffic local{profile.total(Access::local_load), profile.total(Access::local_store),
                        profile.total(Access::local_atomic)};
    Score result;
    const bool counts_accesses = target.global || target.local;
    if (counts_accesses) {
        add_traffic(result, "global", global, target.global);
        add_traffic(result, "local", local, target.local);
    }
    add_limit(result, "bytes of global memory",
              global.reads.bytes + global.writes.bytes + global.atomics.bytes, target.global_bytes);
    add_limit(result, "atomics in global memory", global.atomics.lanes, target.global_atomics);
    // An atomic is at least one sector or pass, so it cannot stand in for a read at no cost.
    add_limit(result, "sectors of global memory",
              global.reads.cost + global.writes.cost + global.atomics.lanes, target.sectors,
              "sectors");
    add_limit(result, "passes through local memory",
              local.reads.cost + local.writes.cost + local.atomics.lanes, target.passes, "passes");
    add_limit(result, "active lanes in a warp", static_cast<Count>(profile.active_lanes()),
              target.active_lanes, "ways", true);
    add_limit(result, "bytes read by the kernel", global.reads.bytes, target.bytes_read, "", true);
    add_limit(result, "steps of warps", profile.warp_steps, target.warp_steps);
    if (!result.table.empty()) {
        const char* columns = counts_accesses ? "memory    reads  writes atomics" : "";
        result.table.insert(0, fmt::format("    {:<31}   total  target\n", columns));
    }
    return result;
}

}  // namespace exercises
