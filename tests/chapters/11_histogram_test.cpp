#include <numeric>

#include <steps/image.hpp>
#include <steps/random.hpp>

#include "11_histogram/histogram.hpp"
#include "11_histogram/tuned/byte_pairs.hpp"
#include "11_histogram/tuned/one_launch.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace histogram;
using namespace histogram::tuned;

Chapter steps::test::chapter_under_test() {
    return {.name = "11_histogram",
            .small_run = {"--size", "1283"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

namespace {

using Bytes = std::vector<cl_uchar>;
using Bins = std::vector<cl_uint>;

Bins counted(const Bytes& bytes) {
    Bins bins(256);
    for (const cl_uchar byte : bytes) {
        bins.at(byte) += 1;
    }
    return bins;
}

void check_counts(const steps::Lab& lab, auto& counter, const Bytes& bytes) {
    const cl::Buffer bins = lab.output<cl_uint>(bin_count);
    counter.enqueue(lab, lab.upload(bytes), bytes.size(), bins);
    check_matches(steps::compare(lab.download<cl_uint>(bins), counted(bytes)));
}

/// `picture`, after the program has equalised it.
steps::Image equalised(const steps::Image& picture) {
    const ScratchDir folder;
    steps::save_image(folder.path() / "in.png", picture);
    check_passes(run_program(
        "11_histogram", {"--input", folder.text("in.png"), "--output", folder.text("out.png")}));
    return steps::load_image(folder.path() / "out.png");
}

}  // namespace

TEST_CASE("every rung counts random and equal bytes at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{11};
    for (const Rung& rung : rungs()) {
        Counter counter{lab, rung};
        for (const std::size_t size : awkward_sizes(rung.group, rung.group * rung.per_item)) {
            INFO(rung.name, " at size ", size);
            check_counts(lab, counter, random.integers<cl_uchar>(size, 0, 255));
            check_counts(lab, counter, Bytes(size, 0));
        }
    }
}

TEST_CASE("the best rung counts 2^26 bytes even if they all fall in one bin") {
    const steps::Lab lab{steps::choose_device()};
    Counter counter{lab, best_rung(lab.device)};
    check_counts(lab, counter, steps::Random{26}.integers<cl_uchar>(1U << 26U, 0, 255));
    check_counts(lab, counter, Bytes(1U << 26U, 255));
}

TEST_CASE("the worked example shows its counts") {
    check_passes(run_program("11_histogram"), "count  0 2 1 2 1 3 1 0 0 1\n");
}

TEST_CASE("one dropped byte fails") {
    check_fails(run_edited("03_wide.cl", "i < count;", "i + 1 < count;", {"--size", "100003"}),
                "WRONG wide, bins of 100003 random bytes: 1 of 256 values are wrong");
}

TEST_CASE("Oclgrind flags a count that is not atomic") {
    NEEDS_OCLGRIND();
    const KernelCopy kernels;
    kernels.replace("11_histogram/02_local.cl", "atomic_inc(&ours[bytes[i]])", "++ours[bytes[i]]");
    const Run run =
        run_under_oclgrind("11_histogram", {"--size", "9", "--kernel-dir", kernels.text()});
    CHECK(contains(run.err, "data race"));
}

TEST_CASE("the table leaves an even spread and a single level as they are") {
    Bytes identity(256);
    std::iota(identity.begin(), identity.end(), cl_uchar{0});
    // So many that 255 times their number overflows 32 bits.
    check_matches(steps::compare(equalising_table(Bins(256, 8'000'000)), identity));

    Bins single(256);
    single[77] = 5;
    check_matches(steps::compare(equalising_table(single), identity));
}

TEST_CASE("a dull grey picture is spread by rank from black to white") {
    // Above the darkest level are 5 pixels: 101 reaches 2 of them, 103 reaches 3, and 110 all.
    const steps::Image result = equalised({3, 2, 1, {101, 100, 110, 103, 101, 110}});
    CHECK(result.width == 3);
    check_matches(steps::compare(result.pixels, {102, 0, 255, 153, 102, 255}));
}

TEST_CASE("colours share one table and alpha is neither counted nor changed") {
    check_matches(
        steps::compare(equalised({2, 1, 4, {101, 100, 110, 7, 103, 101, 110, 200}}).pixels,
                       {102, 0, 255, 7, 153, 102, 255, 200}));
    check_matches(steps::compare(equalised({2, 1, 2, {90, 7, 80, 200}}).pixels, {255, 7, 0, 200}));
}

TEST_CASE("Oclgrind finds nothing wrong in equalising on a small device") {
    NEEDS_OCLGRIND();
    const ScratchDir folder;
    steps::save_image(folder.path() / "in.png",
                      {13, 7, 3, steps::Random{11}.integers<cl_uchar>(13 * 7 * 3, 90, 160)});
    check_clean(run_under_oclgrind("11_histogram", {"--input", folder.text("in.png")},
                                   {"--max-wgsize", "48", "--local-mem-size", "1024"}));
}

TEST_CASE("a wrong result or a bad input leaves the output file as it was") {
    const ScratchDir folder;
    steps::save_image(folder.path() / "in.png", {2, 1, 1, {10, 20}});
    write_file(folder.path() / "out.png", "precious");
    const Words output{"--output", folder.text("out.png")};
    const Words both = join({"--input", folder.text("in.png")}, output);

    check_fails(run_edited("look_up.cl", "table[bytes[i]]", "bytes[i]", both), "equalised levels");
    check_refuses(run_program("11_histogram", join({"--input", folder.text("none.png")}, output)),
                  2, "none.png");
    check_refuses(run_program("11_histogram", output), 2, "--output needs --input");
    check_refuses(run_program("11_histogram", join(both, {"--size", "5"})), 2, "--size");
    CHECK(read_file(folder.path() / "out.png") == "precious");
}

TEST_CASE("the default run checks the look-up too") {
    check_fails(run_edited("look_up.cl", "table[bytes[i]]", "table[bytes[i] / 2]", {}),
                "WRONG look-up");
}

TEST_CASE("bins that are counted again do not keep their earlier counts") {
    const steps::Lab lab{steps::choose_device()};
    const cl::Buffer bytes = lab.upload(Bytes(9, 7));
    const cl::Buffer bins = lab.output<cl_uint>(bin_count);
    Counter counter{lab, best_rung(lab.device)};
    counter.enqueue(lab, bytes, 9, bins);
    counter.enqueue(lab, bytes, 9, bins);
    CHECK(lab.download<cl_uint>(bins).at(7) == 9);
}

TEST_CASE("a driver that keeps some local memory for itself gets fewer copies of the bins") {
    NEEDS_MOCK_DRIVER();
    check_passes(run_program("11_histogram", {"--size", "1283"},
                             on_mock_driver({"MOCK_DRIVER=reserves-local-memory"})));
}

TEST_CASE("one launch counts new bytes each time at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    SKIP_UNLESS(steps::has_extension(lab.device, OneLaunchCounter::extension),
                "needs 64-bit atomics");
    steps::Random random{11};
    OneLaunchCounter counter{lab};
    for (const std::size_t size : awkward_sizes(16, 4096)) {
        INFO("size ", size);
        for (const Bytes& bytes :
             {random.integers<cl_uchar>(size, 0, 255), Bytes(size, 255), Bytes(size, 0)}) {
            check_counts(lab, counter, bytes);
        }
    }
}

TEST_CASE("tallies that are not cleared fail") {
    const Run run =
        run_edited("tuned/one_launch.cl", "atom_xchg(tally, 0);", "", {"--size", "20003"});
    SKIP_UNLESS(!contains(run.out, "Skipped"), "needs 64-bit atomics");
    check_fails(run, "WRONG one_launch");
}

TEST_CASE("byte pairs are counted for any number of cores and any spread of values") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{11};
    for (const std::size_t cores : {1, 2, 7}) {
        BytePairCounter counter{lab, cores};
        for (const std::size_t size : awkward_sizes(1024, 65'536)) {
            // Three values mix both methods, and make the table's counters wrap around.
            for (const cl_uchar least : {cl_uchar{0}, cl_uchar{253}, cl_uchar{255}}) {
                INFO(cores, " cores, size ", size, ", bytes from ", int{least});
                check_counts(lab, counter, random.integers<cl_uchar>(size, least, 255));
            }
        }
    }
}

TEST_CASE("a table of pairs whose counters are all full is added up without overflow") {
    const steps::Lab lab{steps::choose_device()};
    Bytes bytes(255 * 65'536 * 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<cl_uchar>(i % 2 == 0 ? i / 2 : i / 512);
    }
    BytePairCounter counter{lab, 1};
    check_counts(lab, counter, bytes);
}

TEST_CASE("byte pairs whose columns are left out fail") {
    SKIP_UNLESS(!steps::is_gpu(steps::choose_device()), "a GPU does not run this rung");
    check_fails(
        run_edited("tuned/byte_pairs.cl", "columns[k] += counters;", "", {"--size", "20003"}),
        "WRONG byte_pairs");
}
