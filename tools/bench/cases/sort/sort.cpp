// Sorting N random unsigned keys: chapter 19 beside CUB and the standard library. Each reads the
// same unsorted array and leaves the result in another, so no timed run meets sorted keys.
#include <algorithm>

#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "19_radix_sort/radix_sort.hpp"
#include "cub_peer.hpp"
#include "standard_library.hpp"
#include "sweep.hpp"
#include "trial.hpp"

namespace bench {

#if BENCH_WITH_CUB
CubPeer cub_sort(const cuda::Buffer& keys, const cuda::Buffer& sorted);
#endif

namespace {

using Keys = std::vector<cl_uint>;

void add_rungs(Trial& trial, const Keys& keys, const Keys& expected) {
    using namespace radix_sort;
    const cl::Buffer input = trial.lab.upload(keys);
    const cl::Buffer sorted = trial.lab.output<cl_uint>(keys.size());
    for (const Rung& rung : rungs()) {
        const bool is_best = rung.name == best_rung(trial.lab.device).name;
        if (is_best || trial.rungs == Rungs::all) {  // A sorter takes memory even if it never runs.
            trial.add_rung(
                rung.name, is_best, sorted,
                [=, sorter = Sorter{trial.lab, rung, keys.size(), Moves::keys}]() mutable {
                    sorter.enqueue({input, input}, {sorted, sorted}, steps::KeyType::uint32);
                },
                [&, sorted] {
                    return steps::compare(trial.lab.download<cl_uint>(sorted), expected);
                });
        }
    }
}

void add_cub(Trial& trial, [[maybe_unused]] const Keys& keys,
             [[maybe_unused]] const Keys& expected) {
#if BENCH_WITH_CUB
    if (trial.use_cuda("CUB")) {
        const cuda::Buffer sorted{steps::size_in_bytes(keys)};
        const CubPeer peer = cub_sort(cuda::Buffer{keys}, sorted);
        trial.note_version("CUB", peer.version);
        trial.add(
            {.name = "cub",
             .poison = [sorted] { sorted.poison(); },
             .run = peer.run,
             .wait = cuda::wait,
             .check = [&,
                       sorted] { return steps::compare(sorted.download<cl_uint>(), expected); }});
    }
#else
    trial.note_absent("CUB");
#endif
}

void run(Trial& trial) {
    const std::uint64_t bytes = steps::element_count(trial.size[0], 1) * sizeof(cl_uint);
    // The keys and the result; for each rung a spare array; and the tables of all.
    steps::require_room(trial.lab.device, std::vector(3 + radix_sort::rungs().size(), bytes));
    const Keys keys = steps::Random{trial.seed}.integers<cl_uint>(trial.size[0], 0, 0xFFFF'FFFF);
    Keys expected = keys;
    std::sort(expected.begin(), expected.end());

    add_rungs(trial, keys, expected);
    add_cub(trial, keys, expected);
    Keys sorted;
    add_standard_library(trial, [&](const std::string& name, auto... policy) {
        trial.add({.name = name,
                   .poison = [&] { sorted = steps::poisoned<cl_uint>(keys.size()); },
                   .run =
                       [&, policy...] {
                           // std::sort works in place. The copy is a tiny part of its time.
                           std::copy(policy..., keys.begin(), keys.end(), sorted.begin());
                           std::sort(policy..., sorted.begin(), sorted.end());
                       },
                   .check = [&] { return steps::compare(sorted, expected); }});
    });
    trial.race(2 * static_cast<double>(bytes));  // Any sort reads each key, and writes it.
}

}  // namespace

Case sort_case() {
    return {.name = "sort",
            .form = "N",
            .unit = "GB/s",
            .gpu = {.ladder = {{1U << 26U}}, .sweep = lengths_up_to(26)},
            .cpu = {.ladder = {{1U << 22U}}, .sweep = lengths_up_to(26)},
            .run = run};
}

}  // namespace bench
