// The exclusive prefix sums of N unsigned integers: chapter 10 beside CUB and the standard library.
#include <numeric>

#include <steps/random.hpp>
#include <steps/scan.hpp>
#include <steps/sizes.hpp>

#include "10_scan/scan.hpp"
#include "cub_peer.hpp"
#include "standard_library.hpp"
#include "sweep.hpp"
#include "trial.hpp"

namespace bench {

#if BENCH_WITH_CUB
CubPeer cub_scan(const cuda::Buffer& values, const cuda::Buffer& sums);
#endif

namespace {

using Values = std::vector<cl_uint>;

void add_rungs(Trial& trial, const Values& values, const Values& expected) {
    const cl::Buffer input = trial.lab.upload(values);
    const cl::Buffer sums = trial.lab.output<cl_uint>(values.size());
    const steps::Lab& lab = trial.lab;
    const std::size_t count = values.size();
    const auto check = [&, sums] { return steps::compare(lab.download<cl_uint>(sums), expected); };
    if (trial.rungs == Rungs::all) {
        for (const scan::Rung& rung : scan::rungs()) {
            scan::Scanner scanner{lab, rung, count};
            trial.add_rung(
                rung.name, false, sums, [=]() mutable { scanner.enqueue(input, sums); }, check);
        }
    }
    trial.add_rung(
        "steps::exclusive_scan", true, sums,
        [=, &lab] { steps::exclusive_scan(lab, input, sums, count); }, check);
    trial.add_copy(input, sums);
}

void add_cub(Trial& trial, [[maybe_unused]] const Values& values,
             [[maybe_unused]] const Values& expected) {
#if BENCH_WITH_CUB
    if (trial.use_cuda("CUB")) {
        const cuda::Buffer sums{steps::size_in_bytes(values)};
        const CubPeer peer = cub_scan(cuda::Buffer{values}, sums);
        trial.note_version("CUB", peer.version);
        trial.add(
            {.name = "cub",
             .poison = [sums] { sums.poison(); },
             .run = peer.run,
             .wait = cuda::wait,
             .check = [&, sums] { return steps::compare(sums.download<cl_uint>(), expected); }});
    }
#else
    trial.note_absent("CUB");
#endif
}

void run(Trial& trial) {
    const std::uint64_t bytes = steps::element_count(trial.size[0], 1) * sizeof(cl_uint);
    steps::require_room(trial.lab.device, {bytes, bytes, bytes, bytes});
    const Values values = steps::Random{trial.seed}.integers<cl_uint>(trial.size[0], 1, 999);
    Values expected(values.size());
    for (std::size_t i = 1; i < values.size(); ++i) {
        expected[i] = expected[i - 1] + values[i - 1];
    }

    add_rungs(trial, values, expected);
    add_cub(trial, values, expected);
    Values sums;
    add_standard_library(trial, [&](const std::string& name, auto... policy) {
        trial.add({.name = name,
                   .poison = [&] { sums = steps::poisoned<cl_uint>(values.size()); },
                   .run =
                       [&, policy...] {
                           std::exclusive_scan(policy..., values.begin(), values.end(),
                                               sums.begin(), cl_uint{0});
                       },
                   .check = [&] { return steps::compare(sums, expected); }});
    });
    trial.race(2 * static_cast<double>(bytes));  // Each value is read, and each sum written.
}

}  // namespace

Case scan_case() {
    return {.name = "scan",
            .form = "N",
            .unit = "GB/s",
            .gpu = {.ladder = {{1U << 28U}}, .sweep = lengths_up_to(28)},
            .cpu = {.ladder = {{1U << 26U}}, .sweep = lengths_up_to(26)},
            .run = run};
}

}  // namespace bench
