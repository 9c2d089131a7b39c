// steps::transpose and chapter 8b's rungs, beside three libraries and a copy of the same bytes.
#include "08b_inside_a_gpu/transpose.hpp"

#include <algorithm>

#include <steps/random.hpp>
#include <steps/transpose.hpp>

#include "peers.hpp"

namespace bench {
namespace {

transpose::Problem make_problem(std::size_t rows, std::size_t cols, std::uint32_t seed) {
    transpose::Problem problem{rows, cols, steps::Random{seed}.floats(rows * cols, 1, 2),
                               std::vector<float>(rows * cols)};
    // A few rows at a time, since a whole column of a large matrix does not fit in a cache.
    for (std::size_t top = 0; top < rows; top += 32) {
        for (std::size_t x = 0; x < cols; ++x) {
            for (std::size_t y = top; y < std::min(top + 32, rows); ++y) {
                problem.expected[x * rows + y] = problem.values[y * cols + x];
            }
        }
    }
    return problem;
}

void run(Trial& trial) {
    const steps::Lab& lab = trial.lab;
    const std::size_t cols = trial.size[0];
    const std::size_t rows = trial.size[1];
    const std::uint64_t bytes = steps::element_count(rows, cols) * sizeof(float);
    steps::require_room(lab.device, {bytes, bytes});

    const transpose::Problem problem = make_problem(rows, cols, trial.seed);
    const cl::Buffer in = lab.upload(problem.values);
    const cl::Buffer out = lab.output<float>(rows * cols);
    const auto check = [&] {
        return steps::compare(lab.download<float>(out), problem.expected, rows);
    };
    for (const inside_a_gpu::Rung& rung : inside_a_gpu::rungs()) {
        trial.add_rung(
            rung.name, false, out, [&, rung] { rung.transpose(lab, in, out, cols, rows); }, check);
    }
    trial.add_rung(
        "steps::transpose", true, out, [&] { steps::transpose(lab, in, out, rows, cols); }, check);
    transpose::add_cublas(trial, problem);
    transpose::add_opencv(trial, problem);
    transpose::add_openblas(trial, problem);
    trial.add_copy(in, out);
    trial.race(2 * static_cast<double>(bytes));
}

}  // namespace

Case transpose_case() {
    const std::vector<Size> sweep{{256, 256},   {517, 333},   {1024, 1024}, {1920, 1080},
                                  {2039, 2029}, {5003, 3001}, {3, 1000003}, {1000003, 3},
                                  {10, 200001}, {200001, 10}, {64, 50000},  {70001, 45}};
    return {.name = "transpose",
            .form = "WxH",
            .unit = "GB/s",
            .gpu = {.ladder = {{8192, 8192}, {12001, 9001}}, .sweep = sweep},
            .cpu = {.ladder = {{4096, 4096}}, .sweep = sweep},
            .run = run};
}

}  // namespace bench
