#include "demo.hpp"

#include <cmath>

#include "on_cpu.hpp"
#include "roofs.hpp"
#include "transfers.hpp"

namespace timing {
namespace {

using Floats = std::vector<float>;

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
steps::Check report(demo::Run& run, const std::string& label, Job job,
                    const std::vector<T>& expected) {
    Timed<T> result;
    steps::Check check =
        run.attempt(label, [&] { return steps::compare((result = job()).values, expected); });
    print_time(label, result.ms);
    return check;
}

/// Call this before the other experiments, since it times the kernel's first launch.
steps::Check compare_clocks(demo::Run& run, const Floats& a_values, const Floats& b_values) {
    const steps::Lab& lab = run.lab;
    const std::size_t count = a_values.size();
    Kernels kernels{lab};
    const Buffer a = lab.upload(a_values, "a");
    const Buffer b = lab.upload(b_values, "b");
    const Buffer sum = lab.output<float>(count, "sum");
    lab.queue.finish();

    // [begin clocks]
    const auto launch = [&] { return kernels.add(a, b, sum, count); };
    const auto launch_and_wait = [&] { launch().wait(); };

    const double first = steps::wall_ms(launch_and_wait);
    const double no_wait = steps::wall_ms(launch);  // Wrong: this times only the enqueue.
    lab.queue.finish();
    const double wall = steps::typical_ms([&] { return steps::wall_ms(launch_and_wait); });
    const double event = steps::typical_ms([&] { return steps::event_ms(launch()); });
    // [end clocks]

    fmt::print("\nOne vector add, timed four ways\n");
    print_time("wall clock, first launch", first);
    print_time("wall clock, without waiting", no_wait);
    print_time("wall clock, median", wall);
    print_time("event, median", event);

    Floats expected(count);
    add_on_cpu(a_values, b_values, expected);
    return run.attempt("the sum", [&] {
        launch();
        return steps::compare(lab.download<float>(sum), expected);
    });
}

steps::Check find_roofs(demo::Run& run, const Floats& a, const Floats& b) {
    const steps::Lab& lab = run.lab;
    const std::size_t side = std::min<std::size_t>(static_cast<std::size_t>(std::sqrt(a.size())),
                                                   steps::is_gpu(lab.device) ? 2048 : 256);
    std::vector<std::pair<std::string, Measurement>> all;
    const auto measure = [&](const std::string& name, const std::function<Measurement()>& job) {
        Measurement one;
        one.check = run.attempt(name, [&] { return (one = job()).check; });
        all.emplace_back(name, one);
    };
    measure("copy", [&] { return measure_copy(lab, a); });
    measure("read only", [&] { return measure_search(lab, a); });
    measure("read and write back", [&] { return measure_rotation(lab, a); });
    measure("multiply-add", [&] { return measure_peak(lab, a); });
    measure("vector add, float", [&] { return measure_add(lab, Element::scalar, a, b); });
    measure("vector add, float4", [&] { return measure_add(lab, Element::float4, a, b); });
    measure(fmt::format("matrix multiply, {0} x {0}", side),
            [&] { return measure_product(lab, side, run.seed); });
    const Roofs roofs{.bandwidth = std::max({all[0].second.bandwidth(), all[1].second.bandwidth(),
                                             all[2].second.bandwidth()}),
                      .arithmetic = all[3].second.arithmetic()};

    fmt::print("\n{:<34}{:>10}{:>10}{:>10}{:>13}\n", "Under the roofs", "GB/s", "Gop/s", "op/byte",
               "of its roof");
    std::vector<steps::Check> checks;
    for (const auto& [name, one] : all) {
        fmt::print("  {:<32}{:>10.1f}{:>10.1f}{:>10.2f}{:>12.1f}%\n", name, one.bandwidth(),
                   one.arithmetic(), one.operations / one.bytes,
                   100 * roofs.least_ms(one) / one.ms);
        checks.push_back({one.check.passed, name + ": " + one.check.detail});
    }
    checks.push_back({true, "every kernel's result matches"});
    return all_of(checks);
}

steps::Check compare_transfers(demo::Run& run, const Floats& values) {
    fmt::print("\nSending {:.1f} MB to the device\n",
               static_cast<double>(steps::size_in_bytes(values)) / 1e6);
    const auto pageable = [&] { return send_pageable(run.lab, values); };
    const auto pinned = [&] { return send_pinned(run.lab, values); };
    const auto mapped = [&] { return send_mapped(run.lab, values); };
    return all_of({report(run, "pageable", pageable, values), report(run, "pinned", pinned, values),
                   report(run, "mapped", mapped, values)});
}

steps::Check keep_data_on_device(demo::Run& run, const Floats& values) {
    constexpr int iterations = 7;
    const std::vector<cl_int> line(values.begin(), values.end());
    const std::vector<cl_int> expected =
        steps::with_progress("Blurring on the CPU", [&] { return blur_on_cpu(line, iterations); });

    fmt::print("\nBlurring {} times\n", iterations);
    const auto round_trips = [&] { return blur_with_round_trips(run.lab, line, iterations); };
    const auto resident = [&] { return blur_on_device(run.lab, line, iterations); };
    return all_of({report(run, "copied back each time", round_trips, expected),
                   report(run, "kept on the device", resident, expected)});
}

steps::Check overlap_transfers(demo::Run& run, const Floats& values) {
    // Overlap gains most when computing a piece takes about as long as sending it.
    const std::size_t repeats = steps::is_gpu(run.lab.device) ? 2048 : 32;
    const Floats expected = multiply_add_on_cpu(values, repeats);

    fmt::print("\nSending, computing and reading back in pieces\n");
    const auto in_turn = [&] { return stream(run.lab, values, repeats, 1); };
    const auto overlapped = [&] { return stream(run.lab, values, repeats, 3); };
    return all_of({report(run, "one queue", in_turn, expected),
                   report(run, "three queues", overlapped, expected)});
}

steps::Check race_the_host(demo::Run& run, const Floats& a, const Floats& b) {
    fmt::print("\n{:<24}{:>14}{:>14}{:>18}\n", "Vector add, in ms", "plain loop", "kernel",
               "with transfers");
    std::vector<steps::Check> checks;
    for (const std::size_t size : {a.size() / 10'000, a.size() / 100, a.size()}) {
        if (size == 0) {
            continue;
        }
        Race race;
        checks.push_back(run.attempt("the sum", [&] {
            race = race_add(run.lab, Floats(a.data(), a.data() + size),
                            Floats(b.data(), b.data() + size));
            return race.check;
        }));
        fmt::print("  {:<22}{:>14.4f}{:>14.4f}{:>18.4f}\n", fmt::format("{} floats", size),
                   race.loop_ms, race.kernel_ms, race.round_trip_ms);
    }
    return all_of(checks);
}

}  // namespace

void worked_example(demo::Run& run) {
    const Floats a{1, 2, 3, 4, 5, 6};
    const Floats b{10, 20, 30, 40, 50, 60};
    const auto add = [&] {
        const Buffer sum = run.lab.output<float>(a.size(), "sum");
        Kernels{run.lab}.add4(run.lab.upload(a, "a"), run.lab.upload(b, "b"), sum, a.size());
        return run.lab.download<float>(sum);
    };
    fmt::print("\nOne float4 and two left over: {} + {} = {}\n", fmt::join(a, " "),
               fmt::join(b, " "), fmt::join(add(), " "));
    run.check("worked example", [&] { return steps::compare(add(), {11, 22, 33, 44, 55, 66}); });
}

void run_experiments(demo::Run& run, std::size_t count) {
    steps::Random random{run.seed};
    // Whole numbers of this size add exactly.
    const auto draw = [&] { return random.integers<float>(count, 0, 65'535); };
    const Floats a = steps::with_progress("Making data", draw);
    const Floats b = steps::with_progress("Making data", draw);

    run.verdict.add("clocks", compare_clocks(run, a, b));
    run.verdict.add("roofs", find_roofs(run, a, b));
    run.verdict.add("transfers", compare_transfers(run, a));
    run.verdict.add("repeated blur", keep_data_on_device(run, a));
    run.verdict.add("overlap", overlap_transfers(run, a));
    run.verdict.add("host against device", race_the_host(run, a, b));
}

}  // namespace timing
