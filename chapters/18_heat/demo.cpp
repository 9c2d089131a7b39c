#include "demo.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include <steps/system.hpp>

#include "demo/ladder.hpp"
#include "pictures.hpp"
#include "split_plate.hpp"
#include "tuned/rungs.hpp"

namespace heat {
namespace {

Plate random_plate(std::size_t width, std::size_t height, std::uint32_t seed) {
    return {width, height, steps::Random{seed}.floats(width * height, 0, 1)};
}

steps::Check compare_with_cpu(const std::vector<float>& got, const Plate& start,
                              std::size_t count) {
    return steps::compare(got, spread_on_cpu(start, count), tolerance_after(count), start.width);
}

/// Takes so many time steps, and returns the largest change in the last one and the plate after it.
using Simulation = std::function<std::pair<float, Plate>(std::size_t)>;

Simulation simulate(const std::vector<steps::Lab>& labs, const Plate& start) {
    if (labs.size() > 1) {
        return [plate = SplitPlate{labs, start}](std::size_t count) mutable {
            const float change = plate.advance(count);
            return std::pair{change, plate.download()};
        };
    }
    const steps::Lab& lab = labs.front();
    return [lab, stages = Stages{lab}, plate = upload(lab, start)](std::size_t count) mutable {
        const float change = advance(stages, plate, count);
        return std::pair{change, download(lab, plate)};
    };
}

bool check_largest_change(demo::Run& run, const Plate& before, const cl::Buffer& on_device) {
    const Plate after = random_plate(before.width, before.height, run.seed + 1);
    const DevicePlate plate{after.width, after.height, run.lab.upload(after.cells, "after"),
                            on_device};
    const std::size_t count = before.cells.size();
    Stages stages{run.lab};
    std::vector<float> expected(steps::divide_up(count, stages.change_group()));
    for (std::size_t i = 0; i < count; ++i) {
        float& largest = expected[i / stages.change_group()];
        largest = std::max(largest, std::abs(after.cells[i] - before.cells[i]));
    }
    return run.check("largest_change",
                     [&] { return steps::compare(stages.largest_change(plate), expected); });
}

/// The plate for the table. On a thin plate the tiled rungs take many times as long for each cell,
/// so a very long one is shortened.
Plate plate_for_ladder(std::size_t width, std::size_t height, std::uint32_t seed) {
    constexpr std::size_t longest_thin_side = 75'000;
    if (Plate{width, height}.is_thin()) {
        fmt::print("This plate is thinner than a tile, so heat_step computes all of its frames.\n");
        if (std::max(width, height) > longest_thin_side) {
            fmt::print("The tiled rungs are slow on it, so the table uses a shorter plate.\n");
        }
        width = std::min(width, longest_thin_side);
        height = std::min(height, longest_thin_side);
    }
    return random_plate(width, height, seed);
}

void print_frame(std::size_t step, const std::vector<Plate>& plates, std::string_view change) {
    float coldest = 1;
    float hottest = 0;
    double mean = 0;
    for (const Plate& plate : plates) {
        coldest = std::min(coldest, std::ranges::min(plate.cells));
        hottest = std::max(hottest, std::ranges::max(plate.cells));
        mean += std::accumulate(plate.cells.begin(), plate.cells.end(), 0.0) /
                static_cast<double>(plate.cells.size() * plates.size());
    }
    fmt::print("{:>6}{:>10.4f}{:>10.4f}{:>10.4f}{}\n", step, coldest, mean, hottest, change);
    steps::finish_output();
}

}  // namespace

std::vector<std::size_t> frame_steps(std::size_t last) {
    std::vector<std::size_t> frames{0};
    for (std::size_t step = 9; step < last; step *= 3) {
        frames.push_back(step);
    }
    frames.push_back(last);
    return frames;
}

void worked_example(demo::Run& run) {
    Plate start{5, 3, std::vector<float>(15)};
    start.cells[7] = 64;
    const auto after = [&](std::size_t count) {
        return simulate({run.lab}, start)(count).second.cells;
    };
    const std::vector<std::vector<float>> shown{start.cells, after(1), after(2)};
    fmt::print("\n{:<22}{:<22}{}\n", "  one hot cell", "  after one step", "  after two");
    for (std::size_t row = 0; row < start.height; ++row) {
        std::vector<std::string> parts;
        for (const std::vector<float>& cells : shown) {
            const float* first = &cells[row * start.width];
            parts.push_back(fmt::format(" {:2g}", fmt::join(first, first + start.width, " ")));
        }
        fmt::print("{}\n", fmt::join(parts, "       "));
    }
    fmt::print("\n");
    run.check("worked example", [&] { return compare_with_cpu(after(2), start, 2); });
}

bool climb_ladder(demo::Run& run, std::size_t width, std::size_t height) {
    const steps::Lab& lab = run.lab;
    const Plate start = plate_for_ladder(width, height, run.seed);
    const std::size_t bytes = steps::size_in_bytes(start.cells);
    const DevicePlate plate = upload(lab, start);
    demo::Ladder table{
        run,
        {.title = fmt::format("For each time step of {} x {} cells:", start.width, start.height),
         .work = 2 * static_cast<double>(bytes)}};
    for (const tuned::Rung& rung : tuned::ladder(lab)) {
        if (!rung.launch) {
            fmt::print("Skipped: {} needs more local memory or larger groups\n", rung.name);
            continue;
        }
        const auto test = [&] {
            steps::poison(lab.queue, plate.next);
            rung.launch(plate);
            return compare_with_cpu(lab.download<float>(plate.next), start, rung.steps);
        };
        table.climb({.name = rung.name, .tests = {{"", test}}, .measure = [&] {
                         return steps::event_ms(rung.launch(plate)) /
                                static_cast<double>(rung.steps);
                     }});
    }
    const bool finds_changes = check_largest_change(run, start, plate.now);
    table.print(
        run.time("a copy", [&] { return demo::copy_ms(lab, plate.now, plate.next, bytes); }));
    return table.is_right() && finds_changes;
}

bool compare_with_one_device(demo::Run& run, const std::vector<steps::Lab>& labs, std::size_t width,
                             std::size_t height) {
    const Plate start = random_plate(width, height, run.seed);
    const auto result = [&](const std::vector<steps::Lab>& on) {
        return simulate(on, start)(3 * leap_steps + 2).second.cells;  // So many use every stage.
    };
    return run.check(fmt::format("{} devices against one", labs.size()),
                     [&] { return steps::compare(result(labs), result({run.lab}), width); });
}

std::optional<std::vector<steps::Image>> film(demo::Run& run, const std::vector<steps::Lab>& labs,
                                              std::vector<Plate> plates, std::size_t last) {
    fmt::print("Heat in {} x {} cells{}:\n  step   coldest      mean   hottest   largest change\n",
               plates[0].width, plates[0].height, plates.size() > 1 ? " of each colour" : "");
    print_frame(0, plates, "");
    std::vector<steps::Image> frames{paint(plates)};
    std::vector<Simulation> simulations;
    simulations.reserve(plates.size());
    for (const Plate& plate : plates) {
        simulations.push_back(simulate(labs, plate));
    }

    const std::vector<std::size_t> stops = frame_steps(last);
    steps::Check check{.passed = true};
    bool settled = false;
    std::size_t step = 0;
    while (check.passed && !settled && step < last) {
        const std::size_t count = stops[frames.size()] - step;
        step += count;
        float change = 0;
        for (std::size_t i = 0; i < plates.size() && check.passed; ++i) {
            const steps::Progress progress{fmt::format("Computing up to step {}", step)};
            auto [its_change, after] = simulations[i](count);
            change = std::max(change, its_change);
            check = compare_with_cpu(after.cells, plates[i], count);
            plates[i] = std::move(after);
        }
        settled = check.passed && change < settled_change;
        print_frame(step, plates, fmt::format("{:>17.6f}{}", change, settled ? "  settled" : ""));
        frames.push_back(paint(plates));
    }
    fmt::print("\n");
    const bool passed = run.check(fmt::format("frames up to step {}", step), [&] { return check; });
    return passed ? std::optional{std::move(frames)} : std::nullopt;
}

}  // namespace heat
