#include "inspect/model/profile.hpp"

#include <algorithm>
#include <tuple>

namespace inspect {
namespace {

struct Words {
    std::string_view name;
    std::string_view unit;
};

constexpr std::array<Words, 9> words{{
    {"global-load", "sectors"},
    {"global-store", "sectors"},
    {"global-atomic", "turns"},
    {"local-load", "passes"},
    {"local-store", "passes"},
    {"local-atomic", "turns"},
    {"constant-load", "turns"},
    {"branch", "ways"},
    {"barrier", ""},
}};

auto key_of(const Site& site) {
    return std::tie(site.place.file, site.place.line, site.place.column, site.access, site.array);
}

/// A program's largest launch comes first: a small one is often only a warm-up or an example.
auto key_of(const Sample& sample) {
    return std::tuple{~sample.launch_items, sample.group, sample.warp, sample.order};
}

/// The result does not depend on the order in which groups finish.
void add_samples(Site& site, const std::vector<Sample>& more) {
    std::vector<Sample>& samples = site.samples;
    for (const Sample& sample : more) {
        const auto at = std::partition_point(samples.begin(), samples.end(), [&](const Sample& s) {
            return key_of(s) < key_of(sample);
        });
        if (at == samples.end() || key_of(*at) != key_of(sample)) {
            samples.insert(at, sample);
        }
    }
    if (samples.size() > kept_samples) {
        const auto worst = static_cast<std::size_t>(&site.worst() - samples.data());
        if (worst > kept_samples) {
            std::swap(samples[kept_samples], samples[worst]);
        }
        samples.resize(worst < kept_samples ? kept_samples : kept_samples + 1);
    }
}

}  // namespace

std::string_view name_of(Access access) {
    return words.at(static_cast<std::size_t>(access)).name;
}

std::string_view unit_of(Access access) {
    return words.at(static_cast<std::size_t>(access)).unit;
}

bool is_local(Access access) {
    return access == Access::local_load || access == Access::local_store ||
           access == Access::local_atomic;
}

bool is_global(Access access) {
    return access == Access::global_load || access == Access::global_store ||
           access == Access::global_atomic;
}

Totals& Totals::operator+=(const Totals& other) {
    requests += other.requests;
    lanes += other.lanes;
    cost += other.cost;
    ideal += other.ideal;
    bytes += other.bytes;
    idle += other.idle;
    repeats += other.repeats;
    return *this;
}

double ratio(Count part, Count whole) {
    return whole == 0 ? 0.0 : static_cast<double>(part) / static_cast<double>(whole);
}

double Totals::mean(Count sum) const {
    return ratio(sum, requests);
}

const Sample& Site::worst() const {
    return *std::max_element(samples.begin(), samples.end(), [](const Sample& a, const Sample& b) {
        return a.cost - a.ideal < b.cost - b.ideal;
    });
}

Spread& Spread::operator+=(const Spread& other) {
    total += other.total;
    busiest = std::max(busiest, other.busiest);
    workers += other.workers;
    return *this;
}

void Profile::add(const Site& site) {
    const auto at = std::partition_point(sites.begin(), sites.end(), [&](const Site& known) {
        return key_of(known) < key_of(site);
    });
    if (at == sites.end() || key_of(*at) != key_of(site)) {
        sites.insert(at, site);
    } else {
        at->totals += site.totals;
        add_samples(*at, site.samples);
    }
}

Profile& Profile::operator+=(const Profile& other) {
    launches += other.launches;
    groups += other.groups;
    uncounted_groups += other.uncounted_groups;
    items += other.items;
    if (other.largest_launch > largest_launch) {
        largest_launch = other.largest_launch;
        group_size = other.group_size;
    }
    steps += other.steps;
    global_accesses += other.global_accesses;
    local_accesses += other.local_accesses;
    steps_if_all_busiest += other.steps_if_all_busiest;
    warp_steps += other.warp_steps;
    float_operations += other.float_operations;
    integer_operations += other.integer_operations;
    barriers += other.barriers;
    if (first_repeat.line == 0) {
        first_repeat = other.first_repeat;
    }
    for (const Site& site : other.sites) {
        add(site);
    }
    return *this;
}

Totals Profile::total(Access access) const {
    Totals sum;
    for (const Site& site : sites) {
        if (site.access == access) {
            sum += site.totals;
        }
    }
    return sum;
}

double Profile::active_lanes() const {
    return ratio(steps.total, warp_steps);
}

}  // namespace inspect
