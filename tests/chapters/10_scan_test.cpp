#include <algorithm>
#include <utility>

#include <steps/random.hpp>
#include <steps/scan.hpp>

#include "10_scan/scan.hpp"
#include "10_scan/tuned/levels.hpp"
#include "10_scan/tuned/parts.hpp"
#include "10_scan/tuned/single_pass.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace scan;
using namespace scan::tuned;

Chapter steps::test::chapter_under_test() {
    return {.name = "10_scan",
            .small_run = {"--size", "2051"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

namespace {

using Values = std::vector<cl_uint>;

/// Gives `scan` full-range values, whose sums wrap around, and checks each sum. Returns their
/// total.
cl_uint check_sums(const steps::Lab& lab, std::size_t size, bool in_place, std::uint32_t seed,
                   const auto& scan) {
    INFO("size ", size, ", in place ", in_place);
    Values values = steps::Random{seed}.integers<cl_uint>(size, 1, 0xFFFF'FFFF);
    const cl::Buffer input = lab.upload(values);
    const cl::Buffer result = in_place ? input : lab.output<cl_uint>(size);
    scan(input, result);
    const Values got = lab.download<cl_uint>(result, size);

    cl_uint total = 0;
    for (cl_uint& value : values) {
        total += std::exchange(value, total);
    }
    check_matches(steps::compare(got, values));
    return total;
}

void check_scan(const steps::Lab& lab, const Rung& rung, std::size_t size, bool in_place) {
    INFO(rung.name);
    Scanner scanner{lab, rung, size};
    const cl_uint total =
        check_sums(lab, size, in_place, 10, [&](auto& in, auto& out) { scanner.enqueue(in, out); });
    CHECK(scanner.total() == total);
}

void check_single_pass(const steps::Lab& lab, SinglePassScanner& scanner, std::size_t size,
                       bool in_place, std::uint32_t seed) {
    const cl_uint total = check_sums(lab, size, in_place, seed, [&](auto& in, auto& out) {
        scanner.enqueue(lab, in, out, size);
    });
    CHECK(scanner.total(lab) == total);
}

/// One scanner goes up the sizes and down again, so that each scan meets older status words.
void check_single_pass(const steps::Lab& lab, const std::set<std::size_t>& sizes,
                       bool also_in_place = true) {
    SKIP_UNLESS(steps::has_extension(lab.device, SinglePassScanner::extension),
                "needs 64-bit atomics");
    SinglePassScanner scanner{lab};
    std::uint32_t seed = 0;
    for (const std::size_t size : sizes) {
        check_single_pass(lab, scanner, size, false, ++seed);
    }
    for (const std::size_t size : std::vector(sizes.rbegin(), sizes.rend())) {
        check_single_pass(lab, scanner, size, also_in_place, ++seed);
        check_single_pass(lab, scanner, size, false, ++seed);
    }
}

/// Makes the last tile start first.
void reverse_tiles(const KernelCopy& kernels) {
    const std::filesystem::path file = kernels.path() / "10_scan/tuned/single_pass.cl";
    write_file(file, "#define get_group_id(d) (get_num_groups(d) - 1 - get_group_id(d))\n" +
                         read_file(file));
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

TEST_CASE("the installed call scans large arrays") {
    const steps::Lab lab{steps::choose_device()};
    for (const std::size_t size : {3'000'017U, 1U << 26U}) {
        check_sums(lab, size, size % 2 == 0, 10,
                   [&](auto& in, auto& out) { steps::exclusive_scan(lab, in, out, size); });
    }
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
    const KernelCopy kernels;
    for (const Rung& rung : rungs()) {
        kernels.replace(std::string{rung.file.path}, "offsets[get_group_id(0)]", "0");
    }
    const Run run = run_program("10_scan", {"--size", "20003", "--kernel-dir", kernels.text()});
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
    kernels.replace("10_scan/01_pairs.cl", "barrier(CLK_LOCAL_MEM_FENCE);  // All have read", "//");
    const Run run = run_under_oclgrind("10_scan", {"--size", "9", "--kernel-dir", kernels.text()},
                                       {"--max-wgsize", "8"});
    CHECK(contains(run.err, "data race"));
}

TEST_CASE("the single pass scans new values each time at awkward sizes") {
    check_single_pass(steps::Lab{steps::choose_device()}, awkward_sizes(1024, 8192));
}

TEST_CASE("the single pass ends and is right when its tiles start in the worst order") {
    const KernelCopy kernels;
    reverse_tiles(kernels);
    check_single_pass(lab_with(kernels), {8193, 70 * 8192 + 1});
}

TEST_CASE("the single pass is right when no status word ever arrives") {
    const KernelCopy kernels;
    kernels.replace("10_scan/tuned/single_pass.cl", "tries < MAX_TRIES", "false");
    check_single_pass(lab_with(kernels), {8193, 33 * 8192 + 1}, false);
}

TEST_CASE("the single pass ignores the status words of an earlier scan with the same number") {
    const KernelCopy kernels;
    reverse_tiles(kernels);
    const steps::Lab lab = lab_with(kernels);
    SKIP_UNLESS(steps::has_extension(lab.device, SinglePassScanner::extension),
                "needs 64-bit atomics");
    SinglePassScanner scanner{lab};
    check_single_pass(lab, scanner, 40'001, false, 1);
    const cl::Buffer one = lab.upload(Values{1});
    for (cl_uint i = 1; i < SinglePassScanner::scans_per_clearing; ++i) {
        scanner.enqueue(lab, one, one, 1);
    }
    check_single_pass(lab, scanner, 40'001, false, 2);
}

TEST_CASE("each rung scans in scratch memory at changing sizes through many levels") {
    const steps::Lab lab{steps::choose_device()};
    for (Rung rung : rungs()) {
        INFO(rung.name);
        rung.group = std::min<std::size_t>(rung.group, 2);
        rung.per_item = std::min<std::size_t>(rung.per_item, 16);
        LevelScanner scanner{lab, rung};
        for (const std::size_t size : {70'001, 1, 16, 17, 257}) {
            for (const bool in_place : {false, true}) {
                check_sums(lab, size, in_place, 10, [&](auto& in, auto& out) {
                    steps::Scratch scratch{lab};
                    scanner.enqueue(scratch, in, out, size);
                });
            }
        }
    }
}

TEST_CASE("a prefix that leaves out the earlier tiles fails") {
    const Run run = run_edited("tuned/single_pass.cl", "PREFIX, offset + before", "PREFIX, before",
                               {"--size", "3000017"});
    SKIP_UNLESS(!contains(run.out, "Skipped"), "needs 64-bit atomics");
    check_fails(run, "WRONG single_pass");
}

TEST_CASE("parts are scanned for any number of cores at changing sizes") {
    const steps::Lab lab{steps::choose_device()};
    for (const std::size_t cores : {1, 2, 3, 19}) {
        INFO(cores, " cores");
        PartScanner scanner{lab, cores};
        for (const std::size_t size : {2'600'003, 1, 15, 16, 17, 262'143, 262'144, 400'001}) {
            for (const bool in_place : {false, true}) {
                const cl_uint total = check_sums(lab, size, in_place, 10, [&](auto& in, auto& out) {
                    scanner.enqueue(lab, in, out, size);
                });
                CHECK(scanner.total(lab) == total);
            }
        }
    }
}

TEST_CASE("parts that lose the offset between two vectors fail") {
    SKIP_UNLESS(!steps::is_gpu(steps::choose_device()), "a GPU does not run this rung");
    check_fails(
        run_edited("tuned/parts.cl", "offsets += sum.sf", "offsets += sum.se", {"--size", "99"}),
        "WRONG parts");
}
