#include "inspect/plugin/group.hpp"

#include <algorithm>

namespace inspect {
namespace {

/// The most events and visits that a group holds, which is about 300 MB.
constexpr std::size_t most_held = 6'000'000;

Spread one_item(Count work) {
    return {work, work, work == 0 ? 0U : 1U};
}

}  // namespace

Group::Group(std::size_t items, std::size_t warp, const Sample& origin, bool first_samples)
    : lanes_{warp}, items_(items), tally_{origin, first_samples} {
    for (std::size_t first = 0; first < items; first += warp) {
        warps_.emplace_back(std::min(warp, items - first));
    }
}

void Group::enter(std::size_t item, const Block& block) {
    if (++entries_ % 4096 == 0) {
        give_up_if_too_long();
    }
    if (!warps_.empty()) {
        warps_[item / lanes_].enter(item % lanes_, block);
        items_[item].steps += block.steps;
        counts_.float_operations += block.float_operations;
        counts_.integer_operations += block.integer_operations;
    }
}

void Group::call(std::size_t item, const Operation& call) {
    if (!warps_.empty()) {
        warps_[item / lanes_].call(item % lanes_, call);
    }
}

void Group::return_from_call(std::size_t item) {
    if (!warps_.empty()) {
        warps_[item / lanes_].return_from_call(item % lanes_);
    }
}

void Group::add(std::size_t item, const Event& event) {
    if (!warps_.empty()) {
        warps_[item / lanes_].add(item % lanes_, event);
        items_[item].global_accesses += is_global(event.access) ? 1 : 0;
        items_[item].local_accesses += is_local(event.access) ? 1 : 0;
    }
}

void Group::add_copy(Event event) {
    const Count element = copied_[{event.operation, event.access}]++;
    event.visit = static_cast<std::uint32_t>(element / lanes_);
    event.lane = static_cast<std::uint8_t>(element % lanes_);
    copies_.push_back(event);
}

void Group::pass_barrier() {
    ++counts_.barriers;
    tally_events();
}

/// No request spans a barrier, so the events need not be kept past one.
void Group::tally_events() {
    tally_.take(copies_, 0);
    copied_.clear();
    for (std::size_t i = 0; i < warps_.size(); ++i) {
        tally_.take(warps_[i].events(), i);
    }
}

/// A loop that never ends must not take all memory.
void Group::give_up_if_too_long() {
    std::size_t held = 0;
    for (const Warp& warp : warps_) {
        held += warp.size();
    }
    if (held > most_held) {
        warps_.clear();
    }
}

Profile Group::finish(const ArrayNames& names) {
    if (warps_.empty()) {
        return {.uncounted_groups = 1};
    }
    tally_events();
    std::map<const Operation*, Count> idle;
    for (const Warp& warp : warps_) {
        warp.blame_idle_lanes(idle);
        counts_.warp_steps += warp.steps();
    }
    for (const auto& [branch, steps] : idle) {
        tally_.add_idle(branch, steps);
    }
    tally_.move_into(counts_, names);

    counts_.groups = 1;
    counts_.items = items_.size();
    for (const Item& item : items_) {
        counts_.steps += one_item(item.steps);
        counts_.global_accesses += one_item(item.global_accesses);
        counts_.local_accesses += one_item(item.local_accesses);
    }
    return std::move(counts_);
}

}  // namespace inspect
