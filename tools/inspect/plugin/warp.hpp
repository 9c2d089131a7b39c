// Oclgrind runs work-items one after another. This puts them back side by side, as a warp.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <llvm/ADT/DenseMap.h>

#include "inspect/plugin/code.hpp"

namespace inspect {

/// One lane's part in a request. Events with the same visit, operation and access form one.
struct Event {
    const Operation* operation = nullptr;
    Count address = 0;
    std::uint32_t bytes = 0;
    std::uint32_t visit = 0;
    Access access = Access::global_load;
    std::uint8_t lane = 0;
    bool repeats = false;
};

/// Follows each lane through the code. A *visit* is one run of one block by the warp: all the
/// lanes that reach the block in the same turn of every loop and in the same call.
class Warp {
public:
    explicit Warp(std::size_t lanes);

    /// The lane has jumped to `block`, or has begun a function there.
    void enter(std::size_t lane, const Block& block);
    void call(std::size_t lane, const Operation& call);
    void return_from_call(std::size_t lane);

    /// Adds `event` to the lane's current visit.
    void add(std::size_t lane, Event event);

    std::vector<Event>& events() { return events_; }

    /// How many events and visits it holds.
    std::size_t size() const { return events_.size() + visits_.size(); }

    /// The steps that the warp has taken, with any number of lanes.
    Count steps() const;

    /// Adds to each branch the steps that lanes sat out because it sent them another way.
    void blame_idle_lanes(std::map<const Operation*, Count>& idle) const;

private:
    using Number = std::uint32_t;  ///< Of a visit. 0 is the launch itself, which holds all lanes.

    struct Visit {
        const Block* block = nullptr;
        std::uint64_t lanes = 0;  ///< A bit for each.
        Number from = 0;          ///< Where its first lane came from.
    };

    /// A turn is named by its visit to the loop's first block.
    struct Turn {
        Id loop = 0;
        Number visit = 0;
    };

    /// A call is named by its visit to the function's first block.
    struct Frame {
        const Operation* call = nullptr;
        Number caller = 0;
        Number start = 0;  ///< 0 until the lane has entered the function.
        std::vector<Turn> turns;
    };

    struct Lane {
        Number visit = 0;
        std::vector<Frame> frames{Frame{}};
    };

    Number join(std::size_t lane, const Block& block, Number context, Id id);
    void note_way(std::size_t lane, const Block& next);

    std::vector<Lane> lanes_;
    std::vector<Visit> visits_;
    llvm::DenseMap<std::pair<Number, Id>, Number> visit_in_context_;
    std::vector<Event> events_;
};

}  // namespace inspect
