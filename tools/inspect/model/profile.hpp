// What the plugin counts for a kernel. docs/inspect.md defines each count.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace inspect {

using Count = std::uint64_t;

/// `part` over `whole`, or 0 if there is no whole.
double ratio(Count part, Count whole);

/// What a warp asks for.
enum class Access {
    global_load,
    global_store,
    global_atomic,
    local_load,
    local_store,
    local_atomic,
    constant_load,
    branch,
    barrier,
};

/// "global-load", and so on.
std::string_view name_of(Access access);

/// What the cost of `access` counts: "sectors", "passes", "turns" or "ways"; "" for a barrier.
std::string_view unit_of(Access access);

bool is_local(Access access);
bool is_global(Access access);

/// One lane's part in a request.
struct Touch {
    Count lane = 0;
    Count address = 0;  ///< For a branch, the way that the lane takes.
    Count bytes = 0;
};

/// One request, kept as an example. Its addresses count from the start of the array.
struct Sample {
    Count launch_items = 0;
    Count group = 0;
    Count warp = 0;
    Count order = 0;  ///< Among the warp's requests.
    Count cost = 0;
    Count ideal = 0;
    std::vector<Touch> touches;
};

/// Sums over requests.
struct Totals {
    Count requests = 0;
    Count lanes = 0;  ///< That took part.
    Count cost = 0;
    Count ideal = 0;
    Count bytes = 0;    ///< That the lanes asked for.
    Count idle = 0;     ///< For a branch: the steps that lanes sat out because of it.
    Count repeats = 0;  ///< Global stores to bytes that another work-item of the launch had stored.

    Totals& operator+=(const Totals& other);

    /// `sum` for one request: `totals.mean(totals.cost)`.
    double mean(Count sum) const;
};

/// A place in the source as the compiler names it.
struct Place {
    std::string file;  ///< Empty unless `#include` or `#line` names one.
    Count line = 0;
    Count column = 0;
};

/// One access in the source, to one array.
struct Site {
    Place place;
    Access access = Access::global_load;
    std::string array;  ///< The argument or variable, if any; "a/b" for one buffer passed twice.
    Totals totals;
    std::vector<Sample> samples;  ///< The first few in order, and the one that wastes most.

    /// The sample that is furthest above its ideal. There must be a sample.
    const Sample& worst() const;
};

/// How many of a site's first requests are kept.
constexpr std::size_t kept_samples = 16;

/// How something that work-items do is shared among them.
struct Spread {
    Count total = 0;
    Count busiest = 0;  ///< The most that one work-item did.
    Count workers = 0;  ///< The work-items that did any.

    Spread& operator+=(const Spread& other);
};

/// A store to bytes that another work-item had stored. Work-items are numbered row by row.
struct Repeat {
    Count line = 0;  ///< 0 if there was none.
    Count earlier_item = 0;
    Count later_item = 0;
};

/// One kernel of one program, summed over its launches.
struct Profile {
    std::string id;  ///< Differs if the name, the source or the build options differ.
    std::string kernel;
    Place place;
    std::string source;  ///< Of the whole program; empty if it was made from a binary.
    Count warp = 0;      ///< Lanes in a warp.

    Count launches = 0;
    Count groups = 0;
    Count uncounted_groups = 0;  ///< They ran too long, and are in no other count.
    Count items = 0;
    Count largest_launch = 0;           ///< In work-items.
    std::array<Count, 3> group_size{};  ///< In the largest launch.

    Spread steps;  ///< Operations, accesses and branches.
    Spread global_accesses;
    Spread local_accesses;
    Count steps_if_all_busiest = 0;  ///< If each work-item did as much as its launch's busiest.
    Count warp_steps = 0;            ///< Steps that warps took, with any number of lanes.
    Count float_operations = 0;
    Count integer_operations = 0;
    Count barriers = 0;  ///< Each counts once for its group.
    Repeat first_repeat;

    std::vector<Site> sites;  ///< In the order of the source.

    /// Adds more requests of one site.
    void add(const Site& site);

    /// Adds more work of the same kernel.
    Profile& operator+=(const Profile& other);

    /// The sum over all sites of one kind.
    Totals total(Access access) const;

    /// The mean number of lanes that take part in a step, out of `warp`.
    double active_lanes() const;
};

}  // namespace inspect
