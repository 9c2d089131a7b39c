// The 256 counts of N random bytes: chapter 11 beside CUB and the standard library.
#include <algorithm>
#include <array>

#include <steps/histogram.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "11_histogram/histogram.hpp"
#include "cub_peer.hpp"
#include "standard_library.hpp"
#include "sweep.hpp"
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
    const steps::Lab& lab = trial.lab;
    const std::size_t count = bytes.size();
    const auto check = [&, bins] { return steps::compare(lab.download<cl_uint>(bins), expected); };
    if (trial.rungs == Rungs::all) {
        for (const histogram::Rung& rung : histogram::rungs()) {
            histogram::Counter counter{lab, rung};
            trial.add_rung(
                rung.name, false, bins,
                [=, &lab]() mutable { counter.enqueue(lab, input, count, bins); }, check);
        }
    }
    trial.add_rung(
        "steps::byte_histogram", true, bins,
        [=, &lab] { steps::byte_histogram(lab, input, count, bins); }, check);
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

/// The library has no histogram, so a plain loop counts each of `parts` parts, and they are added.
Bins count_in_parts(const Bytes& bytes, std::size_t parts, auto... policy) {
    std::vector<Bins> counts(parts);
    std::for_each(policy..., counts.begin(), counts.end(), [&](Bins& result) {
        const auto part = static_cast<std::size_t>(&result - counts.data());
        std::array<cl_uint, histogram::bin_count> bins{};
        std::for_each(bytes.data() + bytes.size() * part / parts,
                      bytes.data() + bytes.size() * (part + 1) / parts,
                      [&](cl_uchar byte) { ++bins[byte]; });
        result.assign(bins.begin(), bins.end());
    });
    Bins total(histogram::bin_count);
    for (const Bins& bins : counts) {
        std::transform(total.begin(), total.end(), bins.begin(), total.begin(), std::plus{});
    }
    return total;
}

void run(Trial& trial) {
    const std::size_t count = steps::element_count(trial.size[0], 1);
    steps::require_room(trial.lab.device, {count, count});
    const Bytes bytes = steps::Random{trial.seed}.integers<cl_uchar>(count, 0, 255);
    const Bins expected = histogram::count_on_cpu(bytes);

    add_rungs(trial, bytes, expected);
    add_cub(trial, bytes, expected);
    Bins bins;
    const std::size_t parts = trial.cores();
    add_standard_library(trial, [&](const std::string& name, auto... policy) {
        trial.add({.name = name,
                   .poison = [&] { bins.clear(); },
                   .run = [&, policy...] { bins = count_in_parts(bytes, parts, policy...); },
                   .check = [&] { return steps::compare(bins, expected); }});
    });
    trial.race(static_cast<double>(count));
}

}  // namespace

Case histogram_case() {
    return {.name = "histogram",
            .form = "N",
            .unit = "GB/s",
            .gpu = {.ladder = {{1U << 28U}}, .sweep = lengths_up_to(28)},
            .cpu = {.ladder = {{1U << 26U}}, .sweep = lengths_up_to(26)},
            .run = run};
}

}  // namespace bench
