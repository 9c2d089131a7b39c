#include "inspect/plugin/group.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "inspect/model/costs.hpp"

namespace inspect {
namespace {

bool is_local(Access access) {
    return access == Access::local_load || access == Access::local_store ||
           access == Access::local_atomic;
}

bool is_global(Access access) {
    return access == Access::global_load || access == Access::global_store ||
           access == Access::global_atomic;
}

auto request_of(const Event& event) {
    return std::tuple{event.visit, event.operation->id, event.access};
}

Spread one_item(Count work) {
    return {work, work, work == 0 ? 0U : 1U};
}

/// Sorts events into requests, and sums their costs for each operation and array.
class Tally {
public:
    explicit Tally(bool first_samples) : first_samples_{first_samples ? kept_samples : 0} {}

    void add_warp(std::vector<Event>& events, Sample origin) {
        std::stable_sort(events.begin(), events.end(), [](const Event& a, const Event& b) {
            return request_of(a) < request_of(b);
        });
        for (auto first = events.begin(); first != events.end(); ++origin.order) {
            const auto end = std::find_if(first, events.end(), [&](const Event& event) {
                return request_of(event) != request_of(*first);
            });
            add_request({first, end}, origin);
            first = end;
        }
    }

    void add_idle(const Operation* branch, Count steps) {
        sites_[{branch, Access::branch, 0}].totals.idle += steps;
    }

    void move_into(Profile& profile, const ArrayNames& names) {
        for (auto& [key, site] : sites_) {
            const auto& [operation, access, array] = key;
            const auto name = names.find({is_local(access), array});
            site.place = operation->place;
            site.access = access;
            site.array = name == names.end() ? "" : name->second;
            profile.add(site);
        }
    }

private:
    void add_request(std::span<const Event> events, const Sample& origin) {
        const Event& first = events.front();
        Totals totals{.requests = 1};
        touches_.clear();
        for (const Event& event : events) {
            totals.lanes += touches_.empty() || touches_.back().lane != event.lane ? 1 : 0;
            totals.bytes += event.bytes;
            totals.repeats += event.repeats ? 1 : 0;
            touches_.push_back({event.lane, event.address, event.bytes});
        }
        const Cost cost = cost_of(first.access, touches_);
        totals.cost = cost.actual;
        totals.ideal = cost.ideal;

        Site& site = sites_[{first.operation, first.access, first.address >> offset_bits}];
        site.totals += totals;
        keep_if_telling(site, origin, cost);
    }

    void keep_if_telling(Site& site, const Sample& origin, Cost cost) const {
        if (!site.samples.empty() && site.samples.size() >= first_samples_ &&
            cost.actual - cost.ideal <= site.worst().cost - site.worst().ideal) {
            return;
        }
        site.samples.resize(std::min(site.samples.size(), first_samples_));
        Sample& sample = site.samples.emplace_back(origin);
        sample.cost = cost.actual;
        sample.ideal = cost.ideal;
        sample.touches = touches_;
        for (Touch& touch : sample.touches) {
            touch.address &= (Count{1} << offset_bits) - 1;
        }
    }

    std::size_t first_samples_;
    std::vector<Touch> touches_;
    std::map<std::tuple<const Operation*, Access, Count>, Site> sites_;
};

}  // namespace

Group::Group(std::size_t items, std::size_t warp) : lanes_{warp}, items_(items) {
    for (std::size_t first = 0; first < items; first += warp) {
        warps_.emplace_back(std::min(warp, items - first));
    }
}

void Group::enter(std::size_t item, const Block& block) {
    warps_[item / lanes_].enter(item % lanes_, block);
    items_[item].steps += block.steps;
    counts_.float_operations += block.float_operations;
    counts_.integer_operations += block.integer_operations;
}

void Group::call(std::size_t item, const Operation& call) {
    warps_[item / lanes_].call(item % lanes_, call);
}

void Group::return_from_call(std::size_t item) {
    warps_[item / lanes_].return_from_call(item % lanes_);
}

void Group::add(std::size_t item, const Event& event) {
    warps_[item / lanes_].add(item % lanes_, event);
    items_[item].global_accesses += is_global(event.access) ? 1 : 0;
    items_[item].local_accesses += is_local(event.access) ? 1 : 0;
}

void Group::add_copy(Event event) {
    const Count element = copied_[{event.operation, event.access}]++;
    event.visit = static_cast<std::uint32_t>(element / lanes_);
    event.lane = static_cast<std::uint8_t>(element % lanes_);
    copies_.push_back(event);
}

Profile Group::finish(const ArrayNames& names, Sample origin, bool first_samples) {
    Tally tally{first_samples};
    std::map<const Operation*, Count> idle;
    tally.add_warp(copies_, origin);
    for (Warp& warp : warps_) {
        tally.add_warp(warp.events(), origin);
        warp.blame_idle_lanes(idle);
        counts_.warp_steps += warp.steps();
        ++origin.warp;
    }
    for (const auto& [branch, steps] : idle) {
        tally.add_idle(branch, steps);
    }
    tally.move_into(counts_, names);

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
