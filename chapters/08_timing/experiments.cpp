#include "experiments.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/progress.hpp>
#include <steps/timing.hpp>

#include "on_cpu.hpp"
#include "roofs.hpp"
#include "transfers.hpp"

namespace timing {
namespace {

/// The first check that failed, or else the last.
steps::Check all_of(const std::vector<steps::Check>& checks) {
    return *std::find_if(checks.begin(), checks.end() - 1,
                         [](const steps::Check& check) { return !check.passed; });
}

void print_time(std::string_view label, double ms) {
    fmt::print("  {:<32}{:>10.3f} ms\n", label, ms);
}

/// Runs `job`, prints its time, and compares its values with `expected`.
template <class Job, class T>
steps::Check report(const std::string& label, Job job, const std::vector<T>& expected) {
    const Timed<T> result = steps::with_progress(label, job);
    print_time(label, result.ms);
    return steps::compare(result.values, expected);
}

}  // namespace

Data::Data(steps::Random& random, std::size_t count)
    : a{random.integers<float>(count, 0, 65'535)},
      b{random.integers<float>(count, 0, 65'535)},
      sum(count) {
    add_on_cpu(a, b, sum);
}

steps::Check compare_clocks(Lab& lab, const Data& data) {
    std::optional<steps::Progress> progress{"Timing"};
    const std::size_t count = data.a.size();
    const cl::Buffer a = lab.upload(data.a);
    const cl::Buffer b = lab.upload(data.b);
    const cl::Buffer sum = lab.output(count);

    // [begin clocks]
    const auto launch = [&] { return lab.kernels.add(lab.queue, a, b, sum, count); };
    const auto launch_and_wait = [&] { launch().wait(); };

    const double first = steps::wall_ms(launch_and_wait);
    const double no_wait = steps::wall_ms(launch);  // Wrong: this times only the enqueue.
    lab.queue.finish();
    const double wall = steps::median_ms([&] { return steps::wall_ms(launch_and_wait); });
    const double event = steps::median_ms([&] { return steps::event_ms(launch()); });
    // [end clocks]

    progress.reset();
    fmt::print("\nOne vector add, timed four ways\n");
    print_time("wall clock, first launch", first);
    print_time("wall clock, without waiting", no_wait);
    print_time("wall clock, median", wall);
    print_time("event, median", event);
    return steps::compare(lab.download(sum, count), data.sum);
}

steps::Check find_roofs(Lab& lab, const Data& data, steps::Random& random) {
    const std::vector<Measurement> all = steps::with_progress("Finding the roofs", [&] {
        return std::vector{measure_copy(lab, data.a), measure_peak(lab, data.a),
                           measure_add(lab, "vector add, float", &Kernels::add, data.a, data.b),
                           measure_add(lab, "vector add, float4", &Kernels::add4, data.a, data.b),
                           measure_product(lab, data.a.size(), random)};
    });
    const Roofs roofs{.bandwidth = all[0].bandwidth(), .arithmetic = all[1].arithmetic()};

    fmt::print("\n{:<34}{:>10}{:>10}{:>10}{:>13}\n", "Under the roofs", "GB/s", "Gop/s", "op/byte",
               "of its roof");
    std::vector<steps::Check> checks;
    for (const Measurement& one : all) {
        fmt::print("  {:<32}{:>10.1f}{:>10.1f}{:>10.2f}{:>12.1f}%\n", one.name, one.bandwidth(),
                   one.arithmetic(), one.operations / one.bytes,
                   100 * roofs.least_ms(one) / one.ms);
        checks.push_back({one.check.passed, one.name + ": " + one.check.detail});
    }
    const steps::Check check = all_of(checks);
    return check.passed ? steps::Check{true, "every kernel's result matches"} : check;
}

steps::Check compare_transfers(Lab& lab, const Data& data) {
    fmt::print("\nSending {:.1f} MB to the device\n",
               static_cast<double>(steps::size_in_bytes(data.a)) / 1e6);
    const auto pageable = [&] { return send_pageable(lab, data.a); };
    const auto pinned = [&] { return send_pinned(lab, data.a); };
    const auto mapped = [&] { return send_mapped(lab, data.a); };
    return all_of({report("pageable", pageable, data.a), report("pinned", pinned, data.a),
                   report("mapped", mapped, data.a)});
}

steps::Check keep_data_on_device(Lab& lab, const Data& data) {
    constexpr int passes = 7;
    const std::vector<cl_int> line(data.a.begin(), data.a.end());
    const std::vector<cl_int> expected =
        steps::with_progress("Blurring on the CPU", [&] { return blur_on_cpu(line, passes); });

    fmt::print("\nBlurring {} times\n", passes);
    const auto round_trips = [&] { return blur_with_round_trips(lab, line, passes); };
    const auto resident = [&] { return blur_on_device(lab, line, passes); };
    return all_of({report("copied back after each pass", round_trips, expected),
                   report("kept on the device", resident, expected)});
}

steps::Check overlap_transfers(Lab& lab, const Data& data) {
    // Overlap gains most when computing a piece takes about as long as sending it.
    const std::size_t repeats = steps::is_gpu(lab.device) ? 2048 : 32;
    const std::vector<float> expected = multiply_add_on_cpu(data.a, repeats);

    fmt::print("\nSending, computing and reading back in pieces\n");
    const auto in_turn = [&] { return stream(lab, data.a, repeats, 1); };
    const auto overlapped = [&] { return stream(lab, data.a, repeats, 3); };
    return all_of(
        {report("one queue", in_turn, expected), report("three queues", overlapped, expected)});
}

steps::Check race_the_host(Lab& lab, const Data& data) {
    const std::size_t count = data.a.size();
    fmt::print("\n{:<24}{:>14}{:>14}{:>18}\n", "Vector add, in ms", "plain loop", "kernel",
               "with transfers");
    std::vector<steps::Check> checks;
    for (const std::size_t size : {count / 10'000, count / 100, count}) {
        if (size == 0) {
            continue;
        }
        const Race race = steps::with_progress("Adding", [&] {
            const auto part = [size](const std::vector<float>& all) {
                return std::vector<float>(all.data(), all.data() + size);
            };
            return size == count ? race_add(lab, data.a, data.b)
                                 : race_add(lab, part(data.a), part(data.b));
        });
        fmt::print("  {:<22}{:>14.4f}{:>14.4f}{:>18.4f}\n", fmt::format("{} floats", size),
                   race.loop_ms, race.kernel_ms, race.round_trip_ms);
        checks.push_back(race.check);
    }
    return all_of(checks);
}

}  // namespace timing
