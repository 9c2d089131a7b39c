// Sorting N random unsigned keys: chapter 19 beside CUB, Highway and the standard library.
// steps::radix_sort works in place, and no timed run may meet sorted keys. So every run of every
// contender first copies the same unsorted keys, and then sorts the copy. The time includes both.
#include <algorithm>

#include <steps/radix_sort.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "19_radix_sort/tuned/sorts.hpp"
#include "cub_peer.hpp"
#include "highway.hpp"
#include "standard_library.hpp"
#include "sweep.hpp"
#include "trial.hpp"

namespace bench {

#if BENCH_WITH_CUB
CubPeer cub_sort(const cuda::Buffer& unsorted, const cuda::Buffer& sorted);
#endif

namespace {

using Keys = std::vector<cl_uint>;

void add_rungs(Trial& trial, const Keys& keys, const Keys& expected) {
    const steps::Lab& lab = trial.lab;
    const cl::Buffer unsorted = lab.upload(keys);
    const cl::Buffer sorted = lab.output<cl_uint>(keys.size());
    const auto add = [&](std::string_view name, bool is_best, const std::function<void()>& sort) {
        trial.add_rung(
            name, is_best, sorted,
            [&lab, &keys, unsorted, sorted, sort] {
                lab.queue.enqueueCopyBuffer(unsorted, sorted, 0, 0, steps::size_in_bytes(keys));
                sort();
            },
            [&lab, &expected, sorted] {
                return steps::compare(lab.download<cl_uint>(sorted), expected);
            });
    };
    const radix_sort::Data data{sorted, sorted, 0, static_cast<cl_uint>(keys.size()),
                                steps::KeyType::uint32};
    for (const radix_sort::tuned::Rung& rung : radix_sort::tuned::rungs(lab.device)) {
        add(rung.name, false, [&lab, rung, data] { rung.sort(lab, data); });
    }
    add("steps::radix_sort", true,
        [&lab, data] { steps::radix_sort(lab, data.keys, data.count, data.type); });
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
    // The keys and the result; the lesson's spare array and the tuned sorts'; and the tables.
    steps::require_room(trial.lab.device, std::vector<std::uint64_t>(5, bytes));
    const Keys keys = steps::Random{trial.seed}.integers<cl_uint>(trial.size[0], 0, 0xFFFF'FFFF);
    Keys expected = keys;
    std::sort(expected.begin(), expected.end());

    add_rungs(trial, keys, expected);
    add_cub(trial, keys, expected);
    add_highway(trial, keys, expected);
    Keys sorted;
    add_standard_library(trial, [&](const std::string& name, auto... policy) {
        trial.add({.name = name,
                   .poison = [&] { sorted = steps::poisoned<cl_uint>(keys.size()); },
                   .run =
                       [&, policy...] {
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
