#include "inspect/plugin/warp.hpp"

#include <algorithm>
#include <bit>

namespace inspect {

Warp::Warp(std::size_t lanes)
    : lanes_(lanes), visits_{Visit{.lanes = ~std::uint64_t{0} >> (64 - lanes)}} {}

/// Puts the lane into the visit that `id` names within the turn or call `context`.
Warp::Number Warp::join(std::size_t lane, const Block& block, Number context, Id id) {
    const auto [entry, is_new] =
        visit_in_context_.try_emplace({context, id}, static_cast<Number>(visits_.size()));
    if (is_new) {
        visits_.push_back({&block, 0, lanes_[lane].visit});
    }
    const Number visit = entry->second;
    const std::uint64_t bit = std::uint64_t{1} << lane;
    if ((visits_[visit].lanes & bit) != 0) {
        // Here again in the same turn: `goto` has made a loop with two ways in. Begin a new turn.
        Frame& frame = lanes_[lane].frames.back();
        (frame.turns.empty() ? frame.start : frame.turns.back().visit) = visit;
        return join(lane, block, visit, id);
    }
    visits_[visit].lanes |= bit;
    lanes_[lane].visit = visit;
    return visit;
}

void Warp::note_way(std::size_t lane, const Block& next) {
    const Block& last = *visits_[lanes_[lane].visit].block;
    if (last.branch != nullptr) {
        const auto way = std::find(last.ways.begin(), last.ways.end(), &next) - last.ways.begin();
        add(lane, {last.branch, static_cast<Count>(way), 0, 0, Access::branch});
    }
}

void Warp::enter(std::size_t lane, const Block& block) {
    Frame& frame = lanes_[lane].frames.back();
    if (frame.start == 0) {
        frame.start = join(lane, block, frame.caller, frame.call ? frame.call->id : block.id);
        return;
    }
    note_way(lane, block);

    std::vector<Turn>& turns = frame.turns;
    const auto left =
        std::mismatch(turns.begin(), turns.end(), block.loops.begin(), block.loops.end(),
                      [](const Turn& turn, Id loop) { return turn.loop == loop; });
    turns.erase(left.first, turns.end());

    // A new turn lies within the last one, so lanes share it only after as many turns.
    const Number visit =
        join(lane, block, turns.empty() ? frame.start : turns.back().visit, block.id);
    if (block.starts_turn()) {
        if (turns.empty() || turns.back().loop != block.id) {
            turns.push_back({block.id});
        }
        turns.back().visit = visit;
    }
}

void Warp::call(std::size_t lane, const Operation& call) {
    lanes_[lane].frames.push_back({&call, lanes_[lane].visit});
}

void Warp::return_from_call(std::size_t lane) {
    lanes_[lane].visit = lanes_[lane].frames.back().caller;
    lanes_[lane].frames.pop_back();
}

void Warp::add(std::size_t lane, Event event) {
    event.visit = lanes_[lane].visit;
    event.lane = static_cast<std::uint8_t>(lane);
    events_.push_back(event);
}

Count Warp::steps() const {
    Count steps = 0;
    for (std::size_t i = 1; i < visits_.size(); ++i) {
        steps += visits_[i].block->steps;
    }
    return steps;
}

void Warp::blame_idle_lanes(std::map<const Operation*, Count>& idle) const {
    // For each visit, the last one on its path that had more lanes: there the warp split.
    constexpr Number none = ~Number{0};
    std::vector<Number> split(visits_.size(), none);
    for (Number i = 1; i < visits_.size(); ++i) {
        const Visit& visit = visits_[i];
        Number wider = visit.from;
        while ((visit.lanes & ~visits_[wider].lanes) != 0) {  // Other lanes have joined since.
            wider = split[wider];
        }
        split[i] = visits_[wider].lanes == visit.lanes ? split[wider] : wider;

        for (Number at = i; split[at] != none && split[at] != 0; at = split[at]) {
            const Visit& before = visits_[split[at]];
            if (before.block->branch != nullptr) {
                const int lost = std::popcount(before.lanes & ~visits_[at].lanes);
                idle[before.block->branch] += visit.block->steps * static_cast<Count>(lost);
            }
        }
    }
}

}  // namespace inspect
