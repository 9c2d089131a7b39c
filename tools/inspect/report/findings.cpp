#include "inspect/report/findings.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include <fmt/format.h>

#include "inspect/model/costs.hpp"

namespace inspect {
namespace {

/// A sector, a pass or a turn counts as this many steps. A GPU's compute unit starts about four
/// warps' steps in the time that it takes for one of those.
constexpr Count steps_per_unit = 4;

bool is_memory(Access access) {
    return access != Access::branch && access != Access::barrier;
}

Count whole_cost(const Profile& profile) {
    Count cost = profile.warp_steps;
    for (const Site& site : profile.sites) {
        cost += is_memory(site.access) ? site.totals.cost * steps_per_unit : 0;
    }
    return cost;
}

/// The bytes from one lane's address to the next lane's, if that is the same for half of them.
std::optional<Count> stride_of(const Sample& sample) {
    std::map<Count, std::size_t> seen;
    for (std::size_t i = 1; i < sample.touches.size(); ++i) {
        const auto [low, high] =
            std::minmax(sample.touches[i - 1].address, sample.touches[i].address);
        if (++seen[high - low] * 2 >= sample.touches.size()) {
            return high - low;
        }
    }
    return std::nullopt;
}

/// "A warp's read of `a` takes 32 sectors where 4 would do"
std::string state_cost(const Site& site) {
    const bool writes = site.access == Access::global_store || site.access == Access::local_store;
    const std::string verb = writes ? "write" : "read";
    return fmt::format("A warp's {} takes {} {} where {} would do",
                       site.array.empty()
                           ? verb
                           : fmt::format("{} {} `{}`", verb, writes ? "to" : "of", site.array),
                       brief(site.totals.mean(site.totals.cost)), unit_of(site.access),
                       brief(site.totals.mean(site.totals.ideal)));
}

void explain_sectors(const Site& site, Finding& finding) {
    const std::optional<Count> stride = stride_of(site.worst());
    finding.cause = state_cost(site);
    if (!stride) {
        finding.cause += ": its lanes' addresses are scattered.";
        finding.cure =
            "Arrange the data or the work so that neighbouring work-items use "
            "neighbouring elements, or gather them in local memory first.";
    } else if (*stride <= site.worst().touches.front().bytes) {
        finding.cause += ": its lanes lie in several short runs.";
        finding.cure = "Make the work-group, or the tile that it moves, wider along a row.";
    } else {
        finding.cause += fmt::format(": neighbouring lanes are {} bytes apart.", *stride);
        finding.cure =
            *stride < 2 * sector_bytes
                ? "Let neighbouring work-items take neighbouring elements, rather than a run or a "
                  "struct each. Or move each run as one vector."
                : "Let dimension 0 of the range run along a row, so that neighbouring work-items "
                  "take neighbouring elements. Or turn the data round in a tile of local memory.";
    }
}

void explain_passes(const Site& site, Finding& finding) {
    const std::optional<Count> stride = stride_of(site.worst());
    const bool is_strided = stride && *stride > site.worst().touches.front().bytes;
    finding.cause = state_cost(site) + ": its lanes want different words of the same banks";
    finding.cause += is_strided ? fmt::format(", being {} bytes apart.", *stride) : ".";
    finding.cure = is_strided && *stride < banks * bank_bytes / 2
                       ? "Let neighbouring work-items use neighbouring elements."
                       : "Pad each row of the array, so that the next row starts in another bank: "
                         "an odd number of elements in a row is best.";
}

void explain_atomic(const Site& site, Finding& finding) {
    finding.cause = fmt::format("{} lanes of a warp update the same {}, one after another.",
                                brief(site.totals.mean(site.totals.cost)),
                                site.access == Access::global_atomic ? "address" : "bank");
    finding.cure = site.access == Access::global_atomic
                       ? "Combine the updates in private or local memory first, and let one "
                         "work-item of the group make the global one."
                       : "Combine the updates in a private variable first, or keep several copies "
                         "of the counters, in different banks.";
}

/// False for a request that costs no more than a full warp's read of misaligned floats. Lanes
/// that share a few far-apart values are above their ideal, but no layout would help them.
bool takes_many_sectors(const Totals& totals, Count warp) {
    return totals.cost > totals.requests * (warp * 4 / sector_bytes + 1);
}

std::optional<Finding> about_memory(const Row& row, Count warp) {
    const Site& site = row.site;
    if (site.totals.cost * 2 < site.totals.ideal * 3) {
        return std::nullopt;
    }
    Finding finding{row.line, &row};
    finding.waste = (site.totals.cost - site.totals.ideal) * steps_per_unit;
    if (unit_of(site.access) == "sectors") {
        if (!takes_many_sectors(site.totals, warp)) {
            return std::nullopt;
        }
        explain_sectors(site, finding);
    } else if (unit_of(site.access) == "passes") {
        explain_passes(site, finding);
    } else if (site.access == Access::constant_load) {
        finding.cause = state_cost(site) + ": constant memory serves one address at a time.";
        finding.cure = "Keep a table whose index differs between lanes in local or global memory.";
    } else {
        explain_atomic(site, finding);
    }
    return finding;
}

std::optional<Finding> about_branch(const Row& row, const Profile& profile) {
    const Totals& totals = row.site.totals;
    const double idle = ratio(totals.idle, profile.warp_steps * profile.warp);
    if (idle < 0.25) {  // Less is the usual price of a bounds check.
        return std::nullopt;
    }
    return Finding{
        row.line, &row,
        fmt::format("This branch splits warps, and lanes wait while the others run: that leaves "
                    "{:.0f}% of the kernel's lanes idle.",
                    100 * idle),
        "Give neighbouring work-items the same path and equal shares of the work, so that whole "
        "warps branch together. If it is a bounds check, the range is much wider than the data.",
        totals.idle / profile.warp};
}

/// With a barrier, work-items may well take turns at one element, as in a sort.
std::optional<Finding> about_repeats(const Row& row, const Profile& profile) {
    const Totals& totals = row.site.totals;
    if (profile.barriers > 0 || totals.repeats * 2 < totals.lanes) {
        return std::nullopt;
    }
    return Finding{
        row.line, &row,
        fmt::format("Work-items repeat each other's writes: {} of these {} go where another "
                    "work-item has written.",
                    grouped(totals.repeats), grouped(totals.lanes)),
        "Give each element one writer, chosen by get_global_id().",
        static_cast<Count>(ratio(totals.repeats, profile.total(Access::global_store).lanes) *
                           static_cast<double>(whole_cost(profile)))};
}

std::optional<Finding> about_group_size(const Kernel& kernel) {
    const Profile& profile = kernel.profile;
    const Count size = profile.group_size[0] * profile.group_size[1] * profile.group_size[2];
    const Count lanes = (size + profile.warp - 1) / profile.warp * profile.warp;
    if (size * 4 > lanes * 3 || size == profile.largest_launch) {
        return std::nullopt;
    }
    return Finding{kernel.source.line_at(profile.place), nullptr,
                   fmt::format("A group of {} takes up {} lanes, since a warp never spans groups.",
                               counted(size, "work-item"), lanes),
                   fmt::format("On a GPU, launch groups of a multiple of {}.", profile.warp),
                   profile.warp_steps * (lanes - size) / lanes};
}

std::optional<Finding> about_spread(const Kernel& kernel) {
    const Profile& profile = kernel.profile;
    const double times = ratio(profile.steps_if_all_busiest, profile.steps.total);
    if (times < 16) {
        return std::nullopt;
    }
    return Finding{
        kernel.source.line_at(profile.place), nullptr,
        fmt::format("A few work-items do most of the work: the busiest does {:.0f} times "
                    "the mean, and the launch waits for it.",
                    times),
        "Share the work out, so that each work-item has about as much.", profile.warp_steps / 2};
}

}  // namespace

bool costs_more(const Finding& a, const Finding& b) {
    return std::tie(b.waste, a.where.file, a.where.number, a.cause) <
           std::tie(a.waste, b.where.file, b.where.number, b.cause);
}

std::vector<Finding> findings(const Kernel& kernel) {
    const Profile& profile = kernel.profile;
    const Count whole = whole_cost(profile);
    std::vector<Finding> found;
    const auto consider = [&](const std::optional<Finding>& finding) {
        if (finding && finding->waste > 0 && finding->waste * 20 >= whole) {
            found.push_back(*finding);
        }
    };
    for (const Row& row : kernel.rows) {
        if (is_memory(row.site.access)) {
            consider(about_memory(row, profile.warp));
            consider(about_repeats(row, profile));
        } else {
            consider(about_branch(row, profile));
        }
    }
    consider(about_group_size(kernel));
    consider(about_spread(kernel));
    std::sort(found.begin(), found.end(), costs_more);
    return found;
}

}  // namespace inspect
