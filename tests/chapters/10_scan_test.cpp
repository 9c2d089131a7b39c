#include <algorithm>
#include <utility>

#include <steps/error.hpp>
#include <steps/random.hpp>

#include "10_scan/scan.hpp"
#include "10_scan/single_pass.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace scan;

Chapter steps::test::chapter_under_test() {
    return {.name = "10_scan",
            .small_run = {"--size", "2051"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

namespace {

using Values = std::vector<cl_uint>;

/// Scans full-range values, whose sums wrap around, and checks each sum and the total.
void check_sums(const steps::Lab& lab, auto& scanner, std::size_t size, bool in_place,
                std::uint32_t seed) {
    Values values = steps::Random{seed}.integers<cl_uint>(size, 1, 0xFFFF'FFFF);
    const cl::Buffer input = lab.upload(values);
    const cl::Buffer result = in_place ? input : lab.output<cl_uint>(size);
    scanner.enqueue(input, result);
    const Values got = lab.download<cl_uint>(result, size);

    cl_uint total = 0;
    for (cl_uint& value : values) {
        total += std::exchange(value, total);
    }
    check_matches(steps::compare(got, values));
    CHECK(scanner.total() == total);
}

void check_scan(const steps::Lab& lab, const Rung& rung, std::size_t size, bool in_place) {
    INFO(rung.name, " at size ", size);
    Scanner scanner{lab, rung, size};
    check_sums(lab, scanner, size, in_place, 10);
}

/// Three launches with different values, so that each turn meets the other's notes.
void check_single_pass(const steps::Lab& lab, const std::set<std::size_t>& sizes) {
    SKIP_UNLESS(steps::has_extension(lab.device, SinglePassScanner::extension),
                "needs 64-bit atomics");
    for (const std::size_t size : sizes) {
        SinglePassScanner scanner{lab, size};
        for (std::uint32_t launch = 0; launch < 3; ++launch) {
            INFO("launch ", launch, " at size ", size);
            check_sums(lab, scanner, size, false, launch);
        }
    }
}

}  // namespace

TEST_CASE("every rung scans at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    for (const Rung& rung : rungs()) {
        for (const std::size_t size : awkward_sizes(rung.group, rung.group * rung.per_item)) {
            check_scan(lab, rung, size, false);
        }
    }
}

TEST_CASE("every rung scans in place through many levels of small tiles") {
    const steps::Lab lab{steps::choose_device()};
    for (Rung rung : rungs()) {
        rung.group = std::min<std::size_t>(rung.group, 2);
        rung.per_item = std::min<std::size_t>(rung.per_item, 16);
        check_scan(lab, rung, 70'001, true);
    }
}

TEST_CASE("the best rung scans 2^26 values") {
    const steps::Lab lab{steps::choose_device()};
    check_scan(lab, best_rung(lab.device), 1U << 26U, true);
}

TEST_CASE("compaction keeps none or some or all of the values in their order") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{10};
    for (const std::size_t size : {1, 2, 257, 100'003}) {
        const Values values = random.integers<cl_uint>(size, 0, 999);
        for (const cl_uint least : {0, 700, 1000}) {
            INFO("size ", size, ", at least ", least);
            Values expected = values;
            std::erase_if(expected, [least](cl_uint value) { return value < least; });
            check_matches(steps::compare(compact(lab, lab.upload(values), least), expected));
        }
    }
}

TEST_CASE("the worked example shows the sums and the kept values") {
    check_passes(run_program("10_scan"),
                 "scan, then total    0  3  4  8  9 14 23 25 31\n"
                 "at least 4          4  5  9  6\n");
}

TEST_CASE("a dropped last value fails although it is in no prefix sum") {
    check_fails(
        run_edited("01_pairs.cl", "i < count ?", "i < count && i != 20002 ?", {"--size", "20003"}),
        "1 of 20004 values are wrong; the first is at index 20003");
}

TEST_CASE("tiles that ignore their offsets fail from the second tile on") {
    const Run run =
        run_edited("tile_offset.cl", "offsets[get_group_id(0)]", "0", {"--size", "20003"});
    for (const Rung& rung : rungs()) {
        check_fails(run, "WRONG " + std::string{rung.name});
    }
}

TEST_CASE("wild places fail the compaction without a crash") {
    check_fails(run_edited("compact.cl", "? 1 : 0", "? 0x1234567 : 0", {"--size", "20003"}),
                "WRONG compaction");
}

TEST_CASE("Oclgrind flags a group scan without its second barrier") {
    NEEDS_OCLGRIND();
    const KernelCopy kernels;
    kernels.replace("10_scan/group_scan.cl", "barrier(CLK_LOCAL_MEM_FENCE);  // All have read",
                    "//");
    const Run run = run_under_oclgrind("10_scan", {"--size", "9", "--kernel-dir", kernels.text()},
                                       {"--max-wgsize", "8"});
    CHECK(contains(run.err, "data race"));
}

TEST_CASE("the single pass scans new values each time at awkward sizes") {
    check_single_pass(steps::Lab{steps::choose_device()}, awkward_sizes(1024, 8192));
}

TEST_CASE("the single pass ends and is right when its tiles start in the worst order") {
    const KernelCopy kernels;
    const std::filesystem::path first = kernels.path() / "10_scan/group_scan.cl";
    write_file(first, "#define get_group_id(d) (get_num_groups(d) - 1 - get_group_id(d))\n" +
                          read_file(first));
    check_single_pass(lab_with(kernels), {8193, 33 * 8192 + 1, 600'001});
}

TEST_CASE("the single pass is right when no note ever arrives") {
    const KernelCopy kernels;
    kernels.replace("10_scan/look_back.cl", "tries < PATIENCE", "false");
    check_single_pass(lab_with(kernels), {8193, 33 * 8192 + 1, 600'001});
}

TEST_CASE("the single pass refuses to scan in place") {
    const steps::Lab lab{steps::choose_device()};
    SKIP_UNLESS(steps::has_extension(lab.device, SinglePassScanner::extension),
                "needs 64-bit atomics");
    const cl::Buffer values = lab.upload(Values(9, 1));
    SinglePassScanner scanner{lab, 9};
    CHECK_THROWS_AS(scanner.enqueue(values, values), steps::InputError);
}

TEST_CASE("a prefix that leaves out the earlier tiles fails") {
    const Run run = run_edited("04_single_pass.cl", "PREFIX, offset + before", "PREFIX, before",
                               {"--size", "3000017"});
    SKIP_UNLESS(!contains(run.out, "Skipped"), "needs 64-bit atomics");
    check_fails(run, "WRONG single_pass");
}
