#include <limits>

#include <steps/device.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "06_device_enqueue/device_enqueue.hpp"
#include "06_device_enqueue/device_queue.hpp"
#include "support/contract.hpp"
#include "support/enqueue.hpp"

using namespace steps::test;
using namespace device_enqueue;

namespace {

const char* const program = "06_device_enqueue";
const char* const child_file = "06_device_enqueue/02_child.cl";
const char* const parent_file = "06_device_enqueue/03_parent.cl";

Run run_with(const KernelCopy& kernels) {
    return run_program(program,
                       {"--size", "1003", "--chunks", "7", "--kernel-dir", kernels.text()});
}

void check_every_split(Mode mode) {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{6};
    const std::pair<std::size_t, std::size_t> splits[] = {
        {1, 1}, {5, 8}, {63, 1}, {65, 1}, {1'000'003, 7}, {1'000'003, 4999}};
    for (const auto& split : splits) {
        INFO(split.first, " elements in ", split.second, " chunks");
        const auto [size, chunks] = split;
        const std::vector<float> a = random.floats(size, -9, 9);
        const std::vector<float> b = random.floats(size, -9, 9);
        std::vector<double> expected(size);
        for (std::size_t i = 0; i < size; ++i) {
            expected[i] = 2.3 * a[i] * b[i];
        }
        const Result result = scale(lab, mode, a, b, chunks);
        check_matches(steps::compare(result.c, expected, {.relative = 4e-7}));
        CHECK(result.by_device + result.by_host == std::min(size, chunks));
        CHECK((result.by_device > 0) == (mode == Mode::device));
    }
}

}  // namespace

Chapter steps::test::chapter_under_test() {
    return {.name = program,
            .small_run = {"--size", "1003", "--chunks", "7"},
            .size_options = {"--size", "--chunks"},
            .huge_run = {"--size", "2000000000"},
            .enqueues_on_device = true};
}

TEST_CASE("the host keeps the remainder however the elements are split") {
    check_every_split(Mode::host);
}

TEST_CASE("real device enqueue keeps the remainder however the elements are split") {
    NEEDS_DEVICE_ENQUEUE();
    check_every_split(Mode::device);
}

TEST_CASE("the last chunk ends at the largest size without overflow") {
    CHECK(chunk_start(max_chunks, max_chunks, steps::max_elements) == steps::max_elements);
    CHECK(chunk_start(max_chunks / 2, max_chunks, steps::max_elements) == steps::max_elements / 2);
}

TEST_CASE("the worked example shows each chunk") {
    check_passes(run_program(program), "chunk 2, elements 6 to 9:  161  184  207  230\n");
}

TEST_CASE("far more chunks than elements become one chunk for each") {
    check_passes(run_program(program, {"--size", "5", "--chunks", "2147483647"}), "5 in 5 chunks");
}

TEST_CASE("millions of chunks are refused with the limit") {
    check_refuses(run_program(program, {"--size", "9000000", "--chunks", "3000000"}), 2, "1048576");
}

TEST_CASE("an unknown mode is refused") {
    check_refuses(run_program(program, {"--mode", "both"}), 2, "--mode");
}

TEST_CASE("host mode says that the device enqueued nothing") {
    check_passes(run_program(program, {"--mode", "host", "--size", "100"}),
                 "7 launched by the host, 0 enqueued by the device");
}

TEST_CASE("a child that writes NaN fails") {
    const KernelCopy kernels;
    kernels.replace(child_file, "c[i] = 2.3f", "c[i] = i == 500 ? NAN : 2.3f");
    check_fails(run_with(kernels), "1 of 1003 values are wrong; the first is at index 500");
}

TEST_CASE("a child that drops its last element fails") {
    const KernelCopy kernels;
    kernels.replace(child_file, "i < end", "i + 1 < end");
    check_fails(run_with(kernels), "7 of 1003 values are wrong");
}

TEST_CASE("fused and reordered arithmetic passes but a slightly wrong factor fails") {
    const KernelCopy kernels;
    kernels.replace(child_file, "2.3f * a[i] * b[i]", "fma(2.3f, a[i] * b[i], 0.0f)");
    check_passes(run_with(kernels));
    kernels.replace(child_file, "2.3f", "2.30001f");
    check_fails(run_with(kernels));
}

TEST_CASE("without the feature auto says so and device exits 77") {
    check_missing_device_enqueue(program, {"--size", "100"}, "scripts/run --intel 6");
}

TEST_CASE("Oclgrind as a 1.2 device gets a message from --force and no 2.0 call") {
    NEEDS_OCLGRIND();
    check_refuses(run_under_oclgrind(program, {"--size", "9", "--mode", "device", "--force"}), 77,
                  "OpenCL 1.2");
    const Run run = run_under_oclgrind(program, {"--size", "9", "--force"});
    check_clean(run);
    CHECK(contains(run.out, "Mode: host"));
}

TEST_CASE("the language follows the version of the device") {
    CHECK(language_option({2, 0}) == "-cl-std=CL2.0");
    CHECK(language_option({2, 2}) == "-cl-std=CL2.0");
    CHECK(language_option({3, 0}) == "-cl-std=CL3.0");
    CHECK(language_option({3, 1}) == "-cl-std=CL3.0");
}

TEST_CASE("the device queue is never too large and never without a size") {
    CHECK(queue_bytes(0) == 256 * 1024);
    CHECK(queue_bytes(16 * 1024) == 16 * 1024);
    CHECK(queue_bytes(std::numeric_limits<cl_uint>::max()) == 8 * 1024 * 1024);
}

TEST_CASE("real device enqueue is what auto chooses") {
    NEEDS_DEVICE_ENQUEUE();
    check_passes(run_program(program), "7 enqueued by the device, 0 refused");
}

TEST_CASE("real device enqueue hands refused chunks to the host and counts them") {
    NEEDS_DEVICE_ENQUEUE();
    const KernelCopy kernels;
    kernels.replace(parent_file, "enqueue_kernel(",
                    "chunk % 3 == 0 ? CLK_DEVICE_QUEUE_FULL : enqueue_kernel(");
    check_passes(run_with(kernels), "4 enqueued by the device, 3 refused");
    kernels.replace(parent_file, "chunk % 3 == 0", "true");
    check_passes(run_with(kernels), "0 enqueued by the device, 7 refused");
}

TEST_CASE("real device enqueue fails if the parent hides a refusal") {
    NEEDS_DEVICE_ENQUEUE();
    const KernelCopy kernels;
    kernels.replace(parent_file, "enqueue_kernel(", "chunk == 2 ? CLK_SUCCESS : enqueue_kernel(");
    check_fails(run_with(kernels), "never written");
}

TEST_CASE("real device enqueue fails if the parent reports no status") {
    NEEDS_DEVICE_ENQUEUE();
    const KernelCopy kernels;
    kernels.replace(parent_file, "status[chunk] = ", "");
    check_fails(run_with(kernels), "no status for 7 chunks");
}

TEST_CASE("real device enqueue fails if the parent drops the remainder") {
    NEEDS_DEVICE_ENQUEUE();
    const KernelCopy kernels;
    kernels.replace(parent_file, "(ulong)chunk * size / chunks", "chunk * (size / chunks)");
    check_fails(run_with(kernels), "2 of 1003 values are wrong");
}

TEST_CASE("a child that takes one element too many fails and the buffer is named") {
    const KernelCopy kernels;
    kernels.replace(child_file, "i < end", "i <= end");
    check_fails(run_with(kernels),
                "a kernel wrote outside the buffer \"c\", at byte 4012; its size is 4012 bytes");
}

TEST_CASE("real device enqueue on AMD's driver names the way out") {
    NEEDS_MOCK_DRIVER();
    NEEDS_DEVICE_ENQUEUE();
    check_passes(run_program(program, {"--size", "9"}, on_mock_driver({"MOCK_DRIVER=amd"})),
                 "use --mode host");
}
