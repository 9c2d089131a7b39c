#include "demo.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "demo/ladder.hpp"
#include "problem.hpp"
#include "tuned/rungs.hpp"

namespace fast_matmul {
namespace {

/// One row of the table, before it is measured.
struct Candidate {
    Rung rung;
    std::vector<Shape> shapes;  // Empty: the preferred ones.
};

std::string tile_of(const Shape& shape) {
    return fmt::format("{}x{}x{}", shape.tile.rows, shape.tile.cols, shape.tile.depth);
}

std::string patch_of(const Shape& shape) {
    return fmt::format("{}x{}{}", shape.patch.rows, shape.patch.cols,
                       shape.wave == 0 ? "" : fmt::format("/{}", shape.wave));
}

/// Checks and times the candidates, prints their table, and returns the fastest shape if all were
/// right.
std::optional<Shape> run_table(demo::Run& run, const std::vector<Candidate>& candidates,
                               const Task& task, bool is_search) {
    const Sizes& sizes = task.sizes;
    const steps::Lab& lab = run.lab;
    const std::vector<Problem> problems = steps::with_progress("Making the matrices", [&] {
        std::vector<Problem> both;
        both.emplace_back(sizes, Values::whole, run.seed, task.options);
        both.emplace_back(sizes, Values::fractions, run.seed, task.options);
        return both;
    });
    const cl::Buffer a = lab.allocate<float>(sizes.m * sizes.k, "a");
    const cl::Buffer b = lab.allocate<float>(sizes.k * sizes.n, "b");
    const cl::Buffer c = lab.allocate<float>(sizes.m * sizes.n, "c");
    const auto check = [&](const Multiplier& multiplier) -> steps::Check {
        for (const Problem& problem : problems) {
            lab.queue.enqueueWriteBuffer(a, CL_TRUE, 0, steps::size_in_bytes(problem.a()),
                                         problem.a().data());
            lab.queue.enqueueWriteBuffer(b, CL_TRUE, 0, steps::size_in_bytes(problem.b()),
                                         problem.b().data());
            if (problem.c().empty()) {
                steps::poison(lab.queue, c);
            } else {
                lab.queue.enqueueWriteBuffer(c, CL_TRUE, 0, steps::size_in_bytes(problem.c()),
                                             problem.c().data());
            }
            multiplier.enqueue(a, b, c);
            if (steps::Check outcome = problem.check(lab.download<float>(c)); !outcome.passed) {
                return outcome;
            }
            if (!tuned::is_counter_clear(lab, *multiplier.plan().kernels)) {
                return {false, "the kernel did not set its counter back to zero"};
            }
        }
        return {true, "exact on whole numbers, close on fractions"};
    };

    // Each of the m * n elements takes k multiplications and k additions.
    demo::Ladder ladder{
        run,
        {.title = fmt::format("M = {}, N = {}, K = {}", sizes.m, sizes.n, sizes.k),
         .work = 2 * static_cast<double>(sizes.m * sizes.n) * static_cast<double>(sizes.k),
         .unit = "GFLOP/s",
         .details = fmt::format("{:<12}{:<10}", "tile", "patch"),
         .gain_over_first = is_search}};
    std::map<double, Shape> by_time;
    std::size_t skipped = 0;
    for (const auto& [rung, shapes] : candidates) {
        try {
            const Multiplier multiplier{lab, rung, task, shapes};
            const Shape& shape = multiplier.plan().shape;
            const std::optional<double> ms = ladder.climb(
                {.name = fmt::format("{:>2} {}", rung.number, rung.name),
                 .tests = {{is_search ? tile_of(shape) + " by " + patch_of(shape) : "",
                            [&] { return check(multiplier); }}},
                 .measure = [&] { return steps::event_ms(multiplier.enqueue(a, b, c)); },
                 .details =
                     [&] { return fmt::format("{:<12}{:<10}", tile_of(shape), patch_of(shape)); }});
            by_time.emplace(ms.value_or(0), shape);
        } catch (const steps::Unsupported& reason) {
            if (++skipped == candidates.size()) {
                throw;
            }
            fmt::print("Skipped: {}\n", reason.what());
        }
    }
    ladder.print();
    return ladder.is_right() ? std::optional{by_time.begin()->second} : std::nullopt;
}

}  // namespace

void worked_example(demo::Run& run, const std::vector<Rung>& rungs) {
    const Multiplier multiplier{run.lab, rungs, Sizes{.m = 2, .n = 2, .k = 3}};
    const cl::Buffer a = run.lab.upload<float>({1, 2, 3, 4, 5, 6}, "a");
    const cl::Buffer b = run.lab.upload<float>({10, 1, 20, 2, 30, 3}, "b");
    std::vector<float> c;
    const steps::Check check = run.attempt("the worked example", [&] {
        const cl::Buffer product = run.lab.output<float>(4, "c");
        multiplier.enqueue(a, b, product);
        c = run.lab.download<float>(product);
        return steps::compare(c, {140, 14, 320, 32}, 2);
    });
    fmt::print("\n  1 2 3     10 1     {} {}\n  4 5 6  x  20 2  =  {} {}\n            30 3\n\n",
               c[0], c[1], c[2], c[3]);
    run.verdict.add("worked example", check);
}

void climb_ladder(demo::Run& run, const std::vector<Rung>& rungs, const Task& task) {
    std::vector<Candidate> candidates(rungs.size());
    std::transform(rungs.begin(), rungs.end(), candidates.begin(),
                   [](const Rung& rung) { return Candidate{rung}; });
    run_table(run, candidates, task, false);
}

void tune(demo::Run& run, const Rung& rung, const Task& task) {
    std::vector<Candidate> candidates;
    for (const Shape& shape : shapes_to_try(rung, run.lab.device, task)) {
        candidates.push_back({rung, {shape}});
    }
    if (const std::optional<Shape> best = run_table(run, candidates, task, true)) {
        fmt::print(
            "Fastest: {{.tile = {{{}, {}, {}}}, .patch = {{{}, {}}}{}}}\n"
            "To keep it, put it first in this rung's list of shapes, in {}.\n\n",
            best->tile.rows, best->tile.cols, best->tile.depth, best->patch.rows, best->patch.cols,
            best->wave == 0 ? "" : fmt::format(", .wave = {}", best->wave),
            rung.number <= 10 ? "shapes.cpp" : "the folder tuned");
    }
}

}  // namespace fast_matmul
