// One work-group: its warps while it runs, and its costs when it has finished.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "inspect/plugin/code.hpp"
#include "inspect/plugin/warp.hpp"

namespace inspect {

/// The name of each array, by whether it is local and by Oclgrind's number for it.
using ArrayNames = std::map<std::pair<bool, Count>, std::string>;

/// Oclgrind's addresses hold the array's number above this many bits of offset.
constexpr int offset_bits = sizeof(std::size_t) == 8 ? 48 : 24;

/// Work-items are numbered row by row, and each run of `warp` of them is a warp.
class Group {
public:
    Group(std::size_t items, std::size_t warp);

    void enter(std::size_t item, const Block& block);
    void call(std::size_t item, const Operation& call);
    void return_from_call(std::size_t item);
    void add(std::size_t item, const Event& event);

    /// One element of an asynchronous copy, which the group makes with whole warps.
    void add_copy(Event event);

    void pass_barrier() { ++counts_.barriers; }

    /// The group's counts. `origin` says which group of which launch this is. Each site gets its
    /// worst request as a sample, and with `first_samples` its first ones too.
    Profile finish(const ArrayNames& names, Sample origin, bool first_samples);

private:
    struct Item {
        Count steps = 0;
        Count global_accesses = 0;
        Count local_accesses = 0;
    };

    std::size_t lanes_;
    std::vector<Item> items_;
    std::vector<Warp> warps_;
    std::vector<Event> copies_;
    std::map<std::pair<const Operation*, Access>, Count> copied_;
    Profile counts_;
};

}  // namespace inspect
