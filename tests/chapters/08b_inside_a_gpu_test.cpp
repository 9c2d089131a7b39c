#include <optional>
#include <set>

#include "08b_inside_a_gpu/experiments.hpp"
#include "08b_inside_a_gpu/transpose.hpp"
#include "08b_inside_a_gpu/tuned/transpose.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace inside_a_gpu;

Chapter steps::test::chapter_under_test() {
    return {.name = "08b_inside_a_gpu",
            .small_run = {"--width", "37", "--height", "5"},
            .size_options = {"--width", "--height"},
            .huge_run = {"--width", "20000", "--height", "20000"}};
}

namespace {

const Words awkward = {"--width", "67", "--height", "45"};

}  // namespace

TEST_CASE("every rung transposes at shapes around a tile") {
    const steps::Lab lab{steps::choose_device()};
    const std::array<std::size_t, 2> shapes[] = {{1, 1},   {1, 1003}, {1003, 1}, {32, 32},
                                                 {31, 33}, {65, 64},  {131, 67}};
    for (const Rung& rung : rungs()) {
        for (const auto& [width, height] : shapes) {
            const std::vector<cl_int> in =
                steps::Random{8}.integers<cl_int>(width * height, 0, 1 << 30);
            std::vector<cl_int> expected = steps::poisoned<cl_int>(in.size() + 64);
            for (std::size_t i = 0; i < in.size(); ++i) {
                expected[i] = in[i % height * width + i / height];
            }
            const cl::Buffer out = lab.output<cl_int>(expected.size());
            rung.transpose(lab, lab.upload(in), out, width, height);
            check_matches(steps::compare(lab.download<cl_int>(out), expected, height));
        }
    }
}

TEST_CASE("the links form one cycle through every element") {
    steps::Random random{8};
    for (const std::size_t count : {1, 2, 1000}) {
        const std::vector<cl_uint> next = random_cycle(random, count);
        std::set<cl_uint> seen;
        for (cl_uint at = 0; seen.insert(at).second;) {
            at = next.at(at);
        }
        CHECK(seen.size() == count);
    }
}

TEST_CASE("the smallest size passes") {
    check_passes(run_program("08b_inside_a_gpu", {"--width", "1", "--height", "1"}));
}

TEST_CASE("a mistake in each experiment fails that experiment") {
    check_fails(run_edited("02_tiled.cl", "tile[lane][x]", "tile[x][lane]", awkward),
                "WRONG tiled");
    check_fails(run_edited("03_padded.cl", "tile[lane][x]", "tile[x][lane]", awkward),
                "WRONG padded");
    check_fails(run_edited("follow.cl", "i = 0", "i = 1", awkward), "WRONG 1 at once");
    check_fails(run_edited("paths.cl", "i / 32 % 2", "0", awkward), "WRONG sorted");
    check_fails(run_edited("paths.cl", "i < ROUNDS", "i < ROUNDS - 1", awkward), "WRONG mixed");
    check_fails(run_edited("layouts.cl", "].mass", "].charge", awkward), "WRONG structs");
}

TEST_CASE("a naive kernel that takes one column too many fails and the buffer is named") {
    check_fails(run_edited("01_naive.cl", "x < width", "x <= width", awkward),
                "a kernel wrote outside the buffer \"out\"");
}

TEST_CASE("Oclgrind flags a tile without its barrier") {
    NEEDS_OCLGRIND();
    const KernelCopy kernels;
    kernels.replace("08b_inside_a_gpu/02_tiled.cl", "barrier(CLK_LOCAL_MEM_FENCE);", "");
    const Run run = run_under_oclgrind(
        "08b_inside_a_gpu",
        {"--width", "9", "--height", "9", "--step", "transpose", "--kernel-dir", kernels.text()});
    CHECK(contains(run.err, "data race"));
}

TEST_CASE("the tuned kernels for a GPU and for a CPU transpose at shapes around their pieces") {
    const steps::Lab lab{steps::choose_device()};
    tuned::ForCpu for_cpu{lab};
    std::optional<tuned::ForGpu> for_gpu = tuned::ForGpu::build(lab);
    steps::Random random{8};
    const std::size_t sides[] = {1, 2, 3, 4, 5, 6, 7, 8, 15, 16, 17, 32, 33, 58, 64, 65, 257, 700};
    for (const std::size_t rows : sides) {
        for (const std::size_t cols : sides) {
            INFO(rows, " rows of ", cols);
            const std::vector<cl_int> values = random.integers<cl_int>(rows * cols, 0, 1 << 30);
            std::vector<cl_int> expected = transpose_on_cpu(values, cols, rows);
            expected.resize(expected.size() + 64, steps::poison_value<cl_int>());
            const cl::Buffer in = lab.upload(values);
            const cl::Buffer out = lab.output<cl_int>(expected.size());
            for_cpu.enqueue(lab.queue, {in, out, rows, cols});
            check_matches(steps::compare(lab.download<cl_int>(out), expected, rows));
            if (for_gpu) {
                steps::poison(lab.queue, out);
                for_gpu->enqueue(lab.queue, {in, out, rows, cols});
                check_matches(steps::compare(lab.download<cl_int>(out), expected, rows));
            }
        }
    }
}

TEST_CASE("the tuned kernels transpose a matrix that has several parts along each side") {
    check_passes(
        run_program("08b_inside_a_gpu", {"--step", "tuned", "--width", "2051", "--height", "401"}));
}

TEST_CASE("Oclgrind finds no race and no bad address in the tuned kernels") {
    NEEDS_OCLGRIND();
    for (const char* width : {"3", "6", "35"}) {
        check_clean(run_under_oclgrind("08b_inside_a_gpu",
                                       {"--step", "tuned", "--width", width, "--height", "41"}));
    }
    const Run tiny = run_under_oclgrind("08b_inside_a_gpu", join({"--step", "tuned"}, awkward),
                                        {"--max-wgsize", "1", "--local-mem-size", "1024"});
    check_clean(tiny);
    CHECK(contains(tiny.out, "Skipped: the kernels for a GPU"));
}

TEST_CASE("a mistake in a tuned kernel fails") {
    const Words square = join({"--step", "tuned"}, awkward);
    const Words thin{"--step", "tuned", "--width", "6", "--height", "45"};
    check_fails(run_edited("tuned/gpu_tiles.cl", "= tile[y][x]", "= tile[y][0]", square),
                "WRONG for a GPU");
    check_fails(run_edited("tuned/cpu_blocks.cl", "round < 3", "round < 2", square),
                "WRONG for a CPU");
    check_fails(run_edited("tuned/cpu_thin.cl", "v[1].s26ae", "v[2].s26ae", thin),
                "WRONG for a CPU");
}
