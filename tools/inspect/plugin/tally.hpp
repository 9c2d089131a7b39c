// Sorts a group's events into requests, and sums their costs for each operation and array.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "inspect/model/costs.hpp"
#include "inspect/plugin/warp.hpp"

namespace inspect {

/// The names of each array, by whether it is local and by Oclgrind's number for it.
using ArrayNames = std::map<std::pair<bool, Count>, std::set<std::string>>;

/// Oclgrind's global and local addresses hold the array's number above this many bits of offset.
constexpr int offset_bits = sizeof(std::size_t) == 8 ? 48 : 24;

class Tally {
public:
    /// `origin` says which group of which launch this is. Each site gets its worst request as a
    /// sample, and with `first_samples` its first ones too.
    Tally(const Sample& origin, bool first_samples)
        : origin_{origin}, first_samples_{first_samples ? kept_samples : 0} {}

    /// Empties `events`, which must hold whole requests.
    void take(std::vector<Event>& events, Count warp);

    void add_idle(const Operation* branch, Count steps);
    void move_into(Profile& profile, const ArrayNames& names);

private:
    void add_request(std::span<const Event> events);
    void keep_if_telling(Site& site, Cost cost) const;

    Sample origin_;
    std::size_t first_samples_;
    std::vector<Touch> touches_;
    std::map<std::tuple<const Operation*, Access, Count>, Site> sites_;
};

}  // namespace inspect
