// The sum of N floats: chapter 9 beside CUB and the standard library.
#include <memory>
#include <numeric>

#include <steps/reduction.hpp>
#include <steps/sizes.hpp>

#include "09_reduction/reduction.hpp"
#include "cub_peer.hpp"
#include "standard_library.hpp"
#include "sweep.hpp"
#include "trial.hpp"

namespace bench {

#if BENCH_WITH_CUB
CubPeer cub_reduce(const cuda::Buffer& values, const cuda::Buffer& total);
#endif

namespace {

using Floats = std::vector<float>;

void add_rungs(Trial& trial, const Floats& values, const Floats& expected) {
    const cl::Buffer input = trial.lab.upload(values);
    const cl::Buffer total = trial.lab.output<float>(1);
    const steps::Lab& lab = trial.lab;
    const std::size_t count = values.size();
    const auto check = [&, total] { return steps::compare(lab.download<float>(total), expected); };
    if (trial.rungs == Rungs::all) {
        for (const reduction::Rung& rung : reduction::rungs()) {
            reduction::Reducer reducer{lab, rung, count};
            trial.add_rung(
                rung.name, false, total, [=]() mutable { reducer.enqueue(input, total); }, check);
        }
    }
    trial.add_rung(
        "steps::reduce_sum", true, total,
        [=, &lab] { steps::reduce_sum(lab, input, count, total); }, check);
}

void add_cub(Trial& trial, [[maybe_unused]] const Floats& values,
             [[maybe_unused]] const Floats& expected) {
#if BENCH_WITH_CUB
    if (trial.use_cuda("CUB")) {
        const cuda::Buffer total{sizeof(float)};
        const CubPeer peer = cub_reduce(cuda::Buffer{values}, total);
        trial.note_version("CUB", peer.version);
        trial.add(
            {.name = "cub",
             .poison = [total] { total.poison(); },
             .run = peer.run,
             .wait = cuda::wait,
             .check = [&, total] { return steps::compare(total.download<float>(), expected); }});
    }
#else
    trial.note_absent("CUB");
#endif
}

void run(Trial& trial) {
    const std::uint64_t bytes = steps::element_count(trial.size[0], 1) * sizeof(float);
    steps::require_room(trial.lab.device, {bytes, bytes});
    // These sum exactly in any order, so everyone must give the same bits.
    steps::Random random{trial.seed};
    const Floats values = reduction::exact_sum_values(random, trial.size[0]);
    const Floats expected{static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0))};

    add_rungs(trial, values, expected);
    add_cub(trial, values, expected);
    add_standard_library(trial, [&](const std::string& name, auto... policy) {
        const auto total = std::make_shared<Floats>(1);
        trial.add({.name = name,
                   .poison = [total] { *total = steps::poisoned<float>(1); },
                   .run =
                       [&values, total, policy...] {
                           total->front() = std::reduce(policy..., values.begin(), values.end());
                       },
                   .check = [&expected, total] { return steps::compare(*total, expected); }});
    });
    trial.race(static_cast<double>(bytes));
}

}  // namespace

Case reduce_case() {
    return {.name = "reduce",
            .form = "N",
            .unit = "GB/s",
            .gpu = {.ladder = {{1U << 28U}}, .sweep = lengths_up_to(28)},
            .cpu = {.ladder = {{1U << 26U}}, .sweep = lengths_up_to(26)},
            .run = run};
}

}  // namespace bench
