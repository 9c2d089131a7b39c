#include "inspect/plugin/tally.hpp"

#include <algorithm>

namespace inspect {
namespace {

auto request_of(const Event& event) {
    return std::tuple{event.visit, event.operation->id, event.access};
}

}  // namespace

void Tally::take(std::vector<Event>& events, Count warp) {
    std::sort(events.begin(), events.end(), [](const Event& a, const Event& b) {
        return std::tuple{request_of(a), a.lane, a.address} <
               std::tuple{request_of(b), b.lane, b.address};
    });
    origin_.warp = warp;
    for (auto first = events.begin(); first != events.end(); ++origin_.order) {
        const auto end = std::find_if(first, events.end(), [&](const Event& event) {
            return request_of(event) != request_of(*first);
        });
        add_request({first, end});
        first = end;
    }
    events.clear();
}

void Tally::add_idle(const Operation* branch, Count steps) {
    sites_[{branch, Access::branch, 0}].totals.idle += steps;
}

void Tally::move_into(Profile& profile, const ArrayNames& names) {
    for (auto& [key, site] : sites_) {
        const auto& [operation, access, array] = key;
        site.place = operation->place;
        site.access = access;
        if (const auto known = names.find({is_local(access), array}); known != names.end()) {
            for (const std::string& name : known->second) {
                site.array += (site.array.empty() ? "" : "/") + name;
            }
        }
        profile.add(site);
    }
}

void Tally::add_request(std::span<const Event> events) {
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
    keep_if_telling(site, cost);
}

void Tally::keep_if_telling(Site& site, Cost cost) const {
    if (!site.samples.empty() && site.samples.size() >= first_samples_ &&
        cost.actual - cost.ideal <= site.worst().cost - site.worst().ideal) {
        return;
    }
    site.samples.resize(std::min(site.samples.size(), first_samples_));
    Sample& sample = site.samples.emplace_back(origin_);
    sample.cost = cost.actual;
    sample.ideal = cost.ideal;
    sample.touches = touches_;

    // Lanes may use different arrays. Those are kept apart, far above the first.
    const auto lowest =
        std::min_element(touches_.begin(), touches_.end(),
                         [](const Touch& a, const Touch& b) { return a.address < b.address; });
    for (Touch& touch : sample.touches) {
        touch.address -= lowest->address >> offset_bits << offset_bits;
    }
}

}  // namespace inspect
