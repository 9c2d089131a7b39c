// The sum of N floats: chapter 9 beside CUB and the standard library.
#include <memory>
#include <numeric>
#if BENCH_WITH_TBB
#include <execution>
#endif

#include <steps/sizes.hpp>

#include "09_reduction/reduction.hpp"
#include "cub_peer.hpp"
#include "standard_library.hpp"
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
    for (const reduction::Rung& rung : reduction::rungs()) {
        const bool is_best = rung.name == reduction::best_rung(trial.lab.device).name;
        reduction::Reducer reducer{trial.lab, rung, values.size()};
        trial.add_opencl(
            trial.name_rung(rung.name, is_best), total,
            [=]() mutable { reducer.enqueue(input, total); },
            [&, total] { return steps::compare(trial.lab.download<float>(total), expected); });
    }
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

void add_standard_library(Trial& trial, const Floats& values, const Floats& expected) {
    if (!trial.use_cpu("standard library")) {
        return;
    }
    const auto add = [&](const std::string& name, auto sum) {
        const auto total = std::make_shared<Floats>(1);
        trial.add({.name = name,
                   .poison = [total] { *total = steps::poisoned<float>(1); },
                   .run = [total, sum] { total->front() = sum(); },
                   .check = [&expected, total] { return steps::compare(*total, expected); }});
    };
    add("std", [&] { return std::reduce(values.begin(), values.end()); });
#if BENCH_WITH_TBB
    add("std-parallel",
        [&] { return std::reduce(std::execution::par, values.begin(), values.end()); });
#else
    trial.note_absent("TBB", "not installed, so there is no std-parallel");
#endif
    note_standard_library(trial);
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
    add_standard_library(trial, values, expected);
    trial.race(static_cast<double>(bytes));
}

}  // namespace

Case reduce_case() {
    return {"reduce", "N", "GB/s", {{1U << 28U}}, {{1U << 26U}}, run};
}

}  // namespace bench
