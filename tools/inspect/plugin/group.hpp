// One work-group: its warps while it runs, and its costs when it has finished.
#pragma once

#include <map>
#include <vector>

#include "inspect/plugin/code.hpp"
#include "inspect/plugin/tally.hpp"
#include "inspect/plugin/warp.hpp"

namespace inspect {

/// Work-items are numbered row by row, and each run of `warp` of them is a warp.
class Group {
public:
    /// The last two arguments are Tally's.
    Group(std::size_t items, std::size_t warp, const Sample& origin, bool first_samples);

    void enter(std::size_t item, const Block& block);
    void call(std::size_t item, const Operation& call);
    void return_from_call(std::size_t item);
    void add(std::size_t item, const Event& event);

    /// One element of an asynchronous copy, which the group makes with whole warps.
    void add_copy(Event event);

    void pass_barrier();

    Profile finish(const ArrayNames& names);

private:
    struct Item {
        Count steps = 0;
        Count global_accesses = 0;
        Count local_accesses = 0;
    };

    void tally_events();
    void give_up_if_too_long();

    std::size_t lanes_;
    std::vector<Item> items_;
    std::vector<Warp> warps_;  ///< Empty if the group has run too long to count.
    std::size_t entries_ = 0;
    std::vector<Event> copies_;
    std::map<std::pair<const Operation*, Access>, Count> copied_;
    Tally tally_;
    Profile counts_;
};

}  // namespace inspect
