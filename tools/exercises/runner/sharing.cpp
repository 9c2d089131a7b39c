#include "runner/sharing.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/sizes.hpp>

namespace exercises {
namespace {

using inspect::Access;
using inspect::Count;
using inspect::counted;
using inspect::Profile;
using inspect::ratio;

/// From this many times the mean on, the inspector too says that a few do most of the work.
constexpr double most_uneven_steps = 16;

/// The fewest work-items that a launch must keep busy.
constexpr Count fewest_workers = 16;

/// A tree over 256 values has 8 levels. A loop over only 16 has 15 turns.
constexpr Count most_levels = 10;

constexpr const char* share_it_out =
    "On a GPU the others would wait for it. Give each work-item its own part, chosen by its id.";

/// The most times that a warp runs one read of local memory.
Count most_local_turns(const Profile& profile) {
    const Count warps =
        profile.groups * steps::divide_up(profile.items / profile.groups, profile.warp);
    Count most = 0;
    for (const inspect::Site& site : profile.sites) {
        most = std::max(most, site.access == Access::local_load ? site.totals.requests / warps : 0);
    }
    return most;
}

}  // namespace

std::string describe_repeats(const inspect::Kernel& kernel) {
    const Profile& profile = kernel.profile;
    const inspect::Totals stores = profile.total(Access::global_store);
    // After a barrier, a work-item may correct what another has stored.
    const bool are_most = stores.repeats >= fewest_workers && 2 * stores.repeats >= stores.lanes;
    if (stores.repeats == 0 || (profile.barriers > 0 && !are_most)) {
        return "";
    }
    const inspect::Repeat& first = profile.first_repeat;
    return fmt::format(
        "Repeated writes: work-items repeat each other's work. {} of {} go to an element that "
        "another work-item has written.\nThe first two are work-items {} and {}.\n{}Every "
        "work-item "
        "runs the whole kernel. Give each element one writer, chosen by the work-item's id.",
        inspect::grouped(stores.repeats), counted(stores.lanes, "write"), first.earlier_item,
        first.later_item, kernel.source.line_at({.line = first.line}).quoted());
}

std::string describe_uneven_work(const Profile& profile, std::size_t items, double unevenness) {
    const Count sharers = std::min<Count>(profile.items, items * profile.launches);
    const inspect::Spread& accesses = profile.global_accesses;
    if (ratio(accesses.busiest * sharers, accesses.total) >= unevenness) {
        return fmt::format(
            "Not parallel: a few work-items do nearly all the work. One makes {} of the {} "
            "accesses to global memory, where an equal share is {}.\n{}",
            inspect::grouped(accesses.busiest), inspect::grouped(accesses.total),
            inspect::brief(ratio(accesses.total, sharers)), share_it_out);
    }
    const double times = ratio(profile.steps.busiest * sharers, profile.steps.total);
    if (times >= most_uneven_steps) {
        return fmt::format(
            "Not parallel: a few work-items do nearly all the work. One takes {:.0f} times the "
            "mean number of steps.\n{}",
            times, share_it_out);
    }
    return "";
}

std::string describe_narrow_launch(const Profile& profile) {
    if (profile.items >= fewest_workers * profile.launches) {
        return "";
    }
    return fmt::format(
        "Not parallel: {} does nearly all the work with {} in {}.\nA GPU needs thousands at a "
        "time. Let the range grow with the data.",
        profile.kernel, counted(profile.items, "work-item"),
        counted(profile.launches, "launch", "launches"));
}

std::string describe_skipped_method(const Profile& profile, Method method) {
    const bool has_local_atomics = profile.total(Access::local_atomic).requests > 0;
    if (method >= Method::local_memory && profile.total(Access::local_load).requests == 0) {
        return "No local memory: the task is to share values through it, and nothing reads it.";
    }
    if (method >= Method::barrier && profile.barriers == 0) {
        return "No barrier: the task is to let the work-items of a group combine their values, in "
               "local memory for example, and here each works alone.";
    }
    if (method == Method::tree && has_local_atomics) {
        return "No tree: atomics on one value run one after another. Combine pairs instead, and "
               "then pairs of those results.";
    }
    if (method == Method::tree &&
        (profile.barriers < 2 * profile.groups || most_local_turns(profile) > most_levels)) {
        return "No tree: a work-item goes through the group's values one after another. In a "
               "tree, many work-items each combine a pair, with a barrier between the levels.";
    }
    return "";
}

}  // namespace exercises
