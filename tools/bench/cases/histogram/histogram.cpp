// The 256 counts of N random bytes: chapter 11 beside CUB and the standard library.
#include <algorithm>
#include <memory>

#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "11_histogram/histogram.hpp"
#include "cub_peer.hpp"
#include "standard_library.hpp"
#include "trial.hpp"

namespace bench {

#if BENCH_WITH_CUB
CubPeer cub_histogram(const cuda::Buffer& samples, const cuda::Buffer& bins);
#endif

namespace {

using Bytes = std::vector<cl_uchar>;
using Bins = std::vector<cl_uint>;

void add_rungs(Trial& trial, const Bytes& bytes, const Bins& expected) {
    const cl::Buffer input = trial.lab.upload(bytes);
    const cl::Buffer bins = trial.lab.output<cl_uint>(histogram::bin_count);
    for (const histogram::Rung& rung : histogram::rungs()) {
        const bool is_best = rung.name == histogram::best_rung(trial.lab.device).name;
        histogram::Counter counter{trial.lab, rung, bytes.size()};
        trial.add_opencl(
            trial.name_rung(rung.name, is_best), bins,
            [=]() mutable { counter.enqueue(input, bins); },
            [&, bins] { return steps::compare(trial.lab.download<cl_uint>(bins), expected); });
    }
}

void add_cub(Trial& trial, [[maybe_unused]] const Bytes& bytes,
             [[maybe_unused]] const Bins& expected) {
#if BENCH_WITH_CUB
    if (trial.use_cuda("CUB")) {
        const cuda::Buffer bins{histogram::bins_bytes};
        const CubPeer peer = cub_histogram(cuda::Buffer{bytes}, bins);
        trial.note_version("CUB", peer.version);
        trial.add(
            {.name = "cub",
             .poison = [bins] { bins.poison(); },
             .run = peer.run,
             .wait = cuda::wait,
             .check = [&, bins] { return steps::compare(bins.download<cl_uint>(), expected); }});
    }
#else
    trial.note_absent("CUB");
#endif
}

void add_standard_library(Trial& trial, const Bytes& bytes, const Bins& expected) {
    if (!trial.use_cpu("standard library")) {
        return;
    }
    const auto bins = std::make_shared<Bins>();
    const auto count = [&bytes, bins] {
        Bins counts(histogram::bin_count);
        std::for_each(bytes.begin(), bytes.end(), [&](cl_uchar byte) { ++counts[byte]; });
        *bins = std::move(counts);
    };
    trial.add({.name = "std",
               .poison = [bins] { bins->clear(); },
               .run = count,
               .check = [&expected, bins] { return steps::compare(*bins, expected); }});
    note_standard_library(trial);
}

void run(Trial& trial) {
    const std::size_t count = steps::element_count(trial.size[0], 1);
    steps::require_room(trial.lab.device, {count, count});
    const Bytes bytes = steps::Random{trial.seed}.integers<cl_uchar>(count, 0, 255);
    const Bins expected = histogram::count_on_cpu(bytes);

    add_rungs(trial, bytes, expected);
    add_cub(trial, bytes, expected);
    add_standard_library(trial, bytes, expected);
    trial.race(static_cast<double>(count));
}

}  // namespace

Case histogram_case() {
    return {"histogram", "N", "GB/s", {{1U << 28U}}, {{1U << 26U}}, run};
}

}  // namespace bench
