#include "demo.hpp"

#include <cmath>
#include <numeric>

#include "demo/ladder.hpp"
#include "reduction.hpp"
#include "tuned/one_launch.hpp"

namespace reduction {
namespace {

/// An input on the device, with its sum in double and its sum by a float loop on the CPU.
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
    // `enqueue` leaves the sum of a buffer in `total`, and returns the events of its launches.
    const auto climb = [&](std::string_view name, std::size_t longest_chain, const auto& enqueue) {
        const auto sum_of = [&](const Data& data) {
            steps::poison(run.lab.queue, total);
            enqueue(data.buffer);
            return run.lab.download<float>(total).front();
        };
        float sum = 0;
        // [begin checks]
        const auto exact = [&] { return steps::compare({sum_of(whole)}, {whole.sum}, {}); };

        // No fraction is negative, so their sum is also the sum of their magnitudes.
        const double allowed = steps::rounding_error(longest_chain) * fractions.sum;
        const auto close = [&] {
            sum = sum_of(fractions);
            return steps::compare({sum}, {fractions.sum}, {.absolute = allowed});
        };
        // [end checks]
        const auto details = [&] {
            return fmt::format("{:>16.3f}{:>12.3f}{:>12.3f}", sum, std::abs(sum - fractions.sum),
                               allowed);
        };
        ladder.climb({.name = std::string{name},
                      .tests = {{fmt::format("{} whole numbers", size), exact},
                                {fmt::format("{} fractions", size), close}},
                      .measure = [&] { return steps::event_ms(enqueue(fractions.buffer)); },
                      .details = details});
    };
    for (const Rung& rung : rungs()) {
        Reducer reducer{run.lab, rung, size};
        climb(rung.name, reducer.longest_chain(),
              [&](const cl::Buffer& values) { return reducer.enqueue(values, total); });
    }
    tuned::OneLaunchReducer reducer{run.lab, tuned::Operation::sum, tuned::Layout::gpu};
    climb(tuned::OneLaunchReducer::name, reducer.longest_chain(size),
          [&](const cl::Buffer& values) { return reducer.enqueue(run.lab, values, size, total); });
    ladder.print();
}

}  // namespace reduction
