#include "demo.hpp"

#include <numeric>

#include "demo/ladder.hpp"
#include "internal/features.hpp"
#include "keep.hpp"
#include "sub_groups.hpp"

namespace sub_groups {
namespace {

using Values = std::vector<cl_uint>;

/// A prime, so that the last sub-group is a partial one.
constexpr std::size_t odd_group = 101;

std::string in_odd_groups(std::string_view job) {
    return fmt::format("{} in groups of {}", job, odd_group);
}

template <class Rung>
Rung with_odd_groups(Rung rung) {
    rung.group = odd_group;
    return rung;
}

Values sorted(Values values) {
    std::sort(values.begin(), values.end());
    return values;
}

/// The device chooses the sub-groups, so the reference starts from the ids that it reported.
steps::Check check_lanes(const Values& values, const Lanes& seen) {
    Values lanes(seen.lanes.size());
    Values sums(lanes.size());
    Values scans(lanes.size());
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        for (std::size_t other = 0; other < lanes.size(); ++other) {
            if (seen.sub_groups[other] == seen.sub_groups[i]) {
                const bool is_lower = seen.lanes[other] < seen.lanes[i];
                lanes[i] += is_lower ? 1 : 0;
                sums[i] += values[other];
                scans[i] += is_lower ? values[other] : 0;
            }
        }
    }
    for (const steps::Check& check :
         {steps::compare(seen.lanes, lanes), steps::compare(seen.sums, sums)}) {
        if (!check.passed) {
            return check;
        }
    }
    return steps::compare(seen.scans, scans);
}

}  // namespace

void worked_example(demo::Run& run) {
    const Values values{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2, 3, 8};
    const auto print = [](std::string_view name, const Values& row) {
        fmt::print("{:<12}{:3}\n", name, fmt::join(row, ""));
    };
    const cl::Buffer buffer = run.lab.upload(values, "values");
    const auto kept = [&] { return keep(run.lab, Claim::atomic, buffer, 7).values; };
    const bool has_lanes = has_feature(run.lab.device, steps::Feature::sub_groups);

    print("\nvalues      ", values);
    if (has_lanes) {
        const Lanes seen = show_lanes(run.lab, values);
        print("sub-group", seen.sub_groups);
        print("lane", seen.lanes);
        print("reduce", seen.sums);
        print("scan", seen.scans);
    }
    print("at least 7", kept());
    fmt::print("\n");
    if (has_lanes) {
        run.check("worked lanes", [&] { return check_lanes(values, show_lanes(run.lab, values)); });
    }
    run.check("worked keep", [&] { return steps::compare(sorted(kept()), {7, 8, 8, 9, 9, 9}); });
}

void compare_sums(demo::Run& run, std::size_t size) {
    steps::Random random{run.seed};
    const std::vector<float> values = reduction::exact_sum_values(random, size);
    const double expected = std::accumulate(values.begin(), values.end(), 0.0);
    const cl::Buffer buffer = run.lab.upload(values, "values");
    const cl::Buffer total = run.lab.output<float>(1, "total");

    const auto bytes = static_cast<double>(steps::size_in_bytes(values));
    demo::Ladder ladder{run, {.title = "Sums", .work = bytes, .gain_over_first = true}};
    const auto climb = [&](const reduction::Rung& rung, bool is_new) {
        const std::string options = is_new ? language(run.lab.device) : "";
        const auto test = [&](const reduction::Rung& tried) {
            reduction::Reducer reducer{run.lab, tried, size, options};
            return steps::compare({reducer.sum(buffer)}, {expected}, {});
        };
        reduction::Reducer timed{run.lab, rung, size, options};
        demo::Entry entry{.name = std::string{rung.name},
                          .tests = {{"sum", [&] { return test(rung); }}},
                          .measure = [&] { return steps::event_ms(timed.enqueue(buffer, total)); }};
        if (is_new) {
            entry.tests.emplace_back(in_odd_groups("sum"),
                                     [&] { return test(with_odd_groups(rung)); });
        }
        ladder.climb(entry);
    };
    climb(reduction::rungs().at(0), false);
    for (const reduction::Rung& rung : sum_rungs(run.lab.device)) {
        climb(rung, true);
    }
    climb(reduction::rungs().at(1), false);
    ladder.print();
}

void compare_scans(demo::Run& run, std::size_t size) {
    const Values values = steps::Random{run.seed}.integers<cl_uint>(size, 1, 999);
    Values expected(size + 1);  // The prefix sums, and after them the total.
    std::partial_sum(values.begin(), values.end(), expected.begin() + 1);
    const cl::Buffer buffer = run.lab.upload(values, "values");
    const cl::Buffer result = run.lab.output<cl_uint>(size, "result");

    const auto bytes = 2 * static_cast<double>(steps::size_in_bytes(values));
    demo::Ladder ladder{run, {.title = "Scans", .work = bytes, .gain_over_first = true}};
    const auto climb = [&](const scan::Rung& rung, bool is_new) {
        const std::string options = is_new ? language(run.lab.device) : "";
        const auto test = [&](const scan::Rung& tried) {
            scan::Scanner scanner{run.lab, tried, size, options};
            steps::poison(run.lab.queue, result);
            scanner.enqueue(buffer, result);
            Values sums = run.lab.download<cl_uint>(result);
            sums.push_back(scanner.total());
            return steps::compare(sums, expected);
        };
        scan::Scanner timed{run.lab, rung, size, options};
        demo::Entry entry{
            .name = std::string{rung.name},
            .tests = {{"scan", [&] { return test(rung); }}},
            .measure = [&] { return steps::event_ms(timed.enqueue(buffer, result)); }};
        if (is_new) {
            entry.tests.emplace_back(in_odd_groups("scan"),
                                     [&] { return test(with_odd_groups(rung)); });
        }
        ladder.climb(entry);
    };
    climb(scan::rungs().at(0), false);
    for (const scan::Rung& rung : scan_rungs(run.lab.device)) {
        climb(rung, true);
    }
    ladder.print();
}

void compare_claims(demo::Run& run, std::size_t size) {
    Values values = steps::Random{run.seed}.integers<cl_uint>(size, 1, 999);
    const cl::Buffer buffer = run.lab.upload(values, "values");
    const auto bytes = static_cast<double>(steps::size_in_bytes(values));
    // At least the last value is kept, so a kernel that stops one short cannot pass.
    const cl_uint least = std::min<cl_uint>(values.back(), 500);
    std::erase_if(values, [least](cl_uint value) { return value < least; });
    const Values expected = sorted(std::move(values));

    demo::Ladder ladder{run, {.title = "Keeping the larger values", .work = bytes}};
    const auto climb = [&](const char* name, Claim claim) {
        const auto test = [&](std::size_t group) {
            return steps::compare(sorted(keep(run.lab, claim, buffer, least, group).values),
                                  expected);
        };
        ladder.climb({.name = name,
                      .tests = {{"keep", [&] { return test(most_voters); }},
                                {in_odd_groups("keep"), [&] { return test(odd_group); }}},
                      .measure = [&] {
                          return steps::event_ms(keep(run.lab, claim, buffer, least).launch);
                      }});
    };
    climb("atomic", Claim::atomic);
    if (has_feature(run.lab.device, steps::Feature::ballots)) {
        climb("ballot", Claim::ballot);
    }
    ladder.print();
}

}  // namespace sub_groups
