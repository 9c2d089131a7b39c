#include <algorithm>
#include <numeric>

#include "15_sub_groups/keep.hpp"
#include "15_sub_groups/sub_groups.hpp"
#include "internal/pocl.hpp"
#include "patterns.hpp"
#include "support/features.hpp"

using namespace steps::test;
using namespace sub_groups;
using steps::Feature;

Chapter steps::test::chapter_under_test() {
    return {.name = "15_sub_groups",
            .small_run = {"--size", "331"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"},
            .relies_on_2x = true};
}

// For a case that needs OpenCL C 2.0, a partial sub-group, or a choice of sub-group sizes.
#define NEEDS_INTELS_CPU()                                                                 \
    SKIP_UNLESS(contains(steps::describe(steps::choose_device()), "CPU, Intel(R) OpenCL"), \
                "this needs the sub-groups of Intel's CPU runtime; run scripts/test --intel")

namespace {

using Values = std::vector<cl_uint>;

void check_keeps(const steps::Lab& lab, Claim claim, const Values& values, cl_uint least,
                 std::size_t group) {
    Values kept = keep(lab, claim, lab.upload(values), least, group).values;
    const std::multiset<cl_uint> all(values.begin(), values.end());
    std::sort(kept.begin(), kept.end());
    check_matches(steps::compare(kept, Values(all.lower_bound(least), all.end())));
}

/// Checks all that the device can run, on `size` values in groups of `group`.
void check_rungs(const steps::Lab& lab, std::size_t size, std::size_t group) {
    INFO(size, " values in groups of ", group);
    const Values values = steps::Random{15}.integers<cl_uint>(size, 1, 99);
    const std::vector<float> floats(values.begin(), values.end());
    const cl_uint total = std::accumulate(values.begin(), values.end(), 0U);
    Values sums(size);
    std::exclusive_scan(values.begin(), values.end(), sums.begin(), 0U);

    for (reduction::Rung rung : sum_rungs(lab.device)) {
        INFO("sum by ", rung.name);
        rung.group = group;
        reduction::Reducer reducer{lab, rung, size, language(lab.device)};
        CHECK(reducer.sum(lab.upload(floats)) == static_cast<float>(total));
    }
    for (scan::Rung rung : scan_rungs(lab.device)) {
        INFO("scan by ", rung.name);
        rung.group = group;
        scan::Scanner scanner{lab, rung, size, language(lab.device)};
        const cl::Buffer result = lab.output<cl_uint>(size);
        scanner.enqueue(lab.upload(values), result);
        check_matches(steps::compare(lab.download<cl_uint>(result), sums));
        CHECK(scanner.total() == total);
    }
    if (has_feature(lab.device, Feature::ballots)) {
        check_keeps(lab, Claim::ballot, values, 50, group);
    }
}

}  // namespace

TEST_CASE("real sub-groups sum and scan and keep in groups of any size") {
    NEEDS_FEATURE(Feature::sub_groups);
    const steps::Lab lab{steps::choose_device()};
    for (const std::size_t group : {3, 65, 256}) {
        for (const std::size_t size :
             {std::size_t{1}, 2 * group, 2 * group + 1, std::size_t{70'001}}) {
            check_rungs(lab, size, group);
        }
    }
}

TEST_CASE("real sub-groups sum and scan and keep in groups of one") {
    NEEDS_FEATURE(Feature::sub_groups);
    const steps::Lab lab{steps::choose_device()};
    SKIP_UNLESS(!steps::crashes_on_sub_group_of_one(lab.device),
                "PoCL 6 cannot run a sub-group of one");
    for (const std::size_t size : {1, 2, 3, 70'001}) {
        check_rungs(lab, size, 1);
    }
}

TEST_CASE("real sub-groups of 4 and of 64 give the same results") {
    NEEDS_INTELS_CPU();
    for (const cl_uint lanes : {4, 64}) {
        const KernelCopy kernels;
        for (const char* file : {"01_lanes.cl", "02_sum_sub_group.cl", "03_scan_sub_group.cl",
                                 "04_sum_shuffle.cl", "08_keep_ballot.cl"}) {
            kernels.replace(std::string{"15_sub_groups/"} + file, "__kernel",
                            "__attribute__((intel_reqd_sub_group_size(" + std::to_string(lanes) +
                                "))) __kernel");
        }
        const steps::Lab lab = lab_with(kernels);
        const Lanes seen = show_lanes(lab, Values(101, 1));
        CHECK(seen.sums.front() == lanes);
        CHECK(seen.sums.back() == 101 % lanes);
        check_rungs(lab, 4099, 101);
        check_rungs(lab, 4099, 256);
    }
}

TEST_CASE("with real sub-groups a mistake in any kernel fails its own check") {
    NEEDS_INTELS_CPU();
    const KernelCopy kernels;
    const auto edit = [&](const std::string& file, const char* from, const char* to) {
        kernels.replace("15_sub_groups/" + file, from, to);
    };
    edit("01_lanes.cl", "scan_exclusive", "scan_inclusive");
    edit("02_sum_sub_group.cl", "other < get_num", "other + 1 < get_num");
    edit("03_scan_sub_group.cl", "get_max_sub_group_size", "get_sub_group_size");
    edit("04_sum_shuffle.cl", "lane + reach < lanes ? theirs : 0.0f", "theirs");
    edit("05_sum_work_group.cl", "reduce_add", "reduce_max");
    edit("06_scan_work_group.cl", "scan_exclusive", "scan_inclusive");
    edit("08_keep_ballot.cl", "sub_group_broadcast(start, 0)", "start");
    const Run run = run_program("15_sub_groups", {"--kernel-dir", kernels.text()});
    for (const char* check :
         {"WRONG worked lanes", "WRONG sub_group, sum:", "WRONG work_group, sum:",
          "WRONG work_group, scan:", "WRONG ballot, keep:",
          // These two mistakes show only in a partial sub-group.
          "ok    sub_group, scan:", "WRONG sub_group, scan in groups of 101",
          "ok    shuffle, sum:", "WRONG shuffle, sum in groups of 101"}) {
        check_fails(run, check);
    }
}

TEST_CASE("a 2.x device with the extension gives real sub-groups") {
    NEEDS_MOCK_DRIVER();
    NEEDS_INTELS_CPU();
    const Run run =
        run_program("15_sub_groups", {"--size", "331"}, on_mock_driver({"MOCK_DRIVER=opencl-2.1"}));
    check_passes(run, "ok    work_group, scan");
    CHECK(contains(run.out, "ok    sub_group, scan") ==
          steps::has_extension(steps::choose_device(), "cl_khr_subgroups"));
}

TEST_CASE("without sub-groups it passes and says so unless they are required") {
    NEEDS_MOCK_DRIVER();
    check_goes_without("15_sub_groups", Feature::sub_groups);
}

TEST_CASE("an atomic for each value keeps none or some or all") {
    const steps::Lab lab{steps::choose_device()};
    for (const std::size_t size : {1, 255, 257, 70'001}) {
        const Values values = steps::Random{15}.integers<cl_uint>(size, 1, 99);
        for (const cl_uint least : {1, 50, 100}) {
            check_keeps(lab, Claim::atomic, values, least, 256);
        }
    }
}

TEST_CASE("a kernel that drops the values at the limit fails") {
    check_fails(run_edited("07_keep_atomic.cl", ">= least", "> least", {"--size", "9999"}),
                "WRONG atomic");
}
