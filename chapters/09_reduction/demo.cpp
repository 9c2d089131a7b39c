#include "demo.hpp"

#include <cmath>
#include <numeric>

#include "demo/ladder.hpp"
#include "one_launch.hpp"
#include "reduction.hpp"

namespace reduction {
namespace {

/// An input, on the device, and what the CPU makes of it.
struct Data {
    cl::Buffer buffer;
    double sum;
    float float_loop;
};

Data prepare(const steps::Lab& lab, const std::vector<float>& values) {
    return {lab.upload(values, "values"), std::accumulate(values.begin(), values.end(), 0.0),
            std::accumulate(values.begin(), values.end(), 0.0F)};
}

}  // namespace

void worked_example(demo::Run& run) {
    const cl::Buffer values = run.lab.upload<float>({3, 1, 4, 1, 5, 9, 2, 6}, "values");
    Reducer reducer{run.lab, rungs().front(), 8};
    fmt::print("\n3 + 1 + 4 + 1 + 5 + 9 + 2 + 6 = {}\n\n", reducer.sum(values));
    run.check("worked example", [&] { return steps::compare<float>({reducer.sum(values)}, {31}); });
}

void show_race(const demo::Run& run, std::size_t size) {
    fmt::print("\nThe racy kernel adds {} ones and gets {}. The verdict leaves it out.\n\n", size,
               racy_sum(run.lab, std::vector<float>(size, 1)));
}

void climb_ladder(demo::Run& run, std::size_t size) {
    steps::Random random{run.seed};
    std::optional<steps::Progress> progress{"Making the values"};
    const Data whole = prepare(run.lab, exact_sum_values(random, size));
    const Data fractions = prepare(run.lab, random.floats(size, 0, 1));
    const cl::Buffer total = run.lab.output<float>(1, "total");
    progress.reset();

    demo::Ladder ladder{
        run,
        {.title = fmt::format(
             "The fractions add up to {:.3f}. A float loop on the CPU has an error of {:.3f}.",
             fractions.sum, std::abs(fractions.float_loop - fractions.sum)),
         .work = static_cast<double>(size) * sizeof(float),
         .details = fmt::format("{:>16}{:>12}{:>12}", "sum", "error", "allowed")}};
    const auto climb = [&](std::string_view name, auto reducer) {
        float sum = 0;
        // [begin checks]
        const auto exact = [&] {
            return steps::compare({reducer.sum(whole.buffer)}, {whole.sum}, {});
        };

        // No fraction is negative, so their sum is also the sum of their magnitudes.
        const double allowed = steps::rounding_error(reducer.longest_chain()) * fractions.sum;
        const auto close = [&] {
            sum = reducer.sum(fractions.buffer);
            return steps::compare({sum}, {fractions.sum}, {.absolute = allowed});
        };
        // [end checks]
        const auto details = [&] {
            return fmt::format("{:>16.3f}{:>12.3f}{:>12.3f}", sum, std::abs(sum - fractions.sum),
                               allowed);
        };
        ladder.climb(
            {.name = std::string{name},
             .tests = {{fmt::format("{} whole numbers", size), exact},
                       {fmt::format("{} fractions", size), close}},
             .measure = [&] { return steps::event_ms(reducer.enqueue(fractions.buffer, total)); },
             .details = details});
    };
    for (const Rung& rung : rungs()) {
        climb(rung.name, Reducer{run.lab, rung, size});
    }
    climb(OneLaunchReducer::name, OneLaunchReducer{run.lab, size});
    ladder.print();
}

}  // namespace reduction
