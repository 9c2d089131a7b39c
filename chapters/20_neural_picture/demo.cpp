#include "demo.hpp"

#include <cmath>
#include <cstdio>
#include <set>

#include "demo/pictures/frames.hpp"
#include "pictures.hpp"
#include "reference.hpp"
#include "unfused.hpp"

namespace neural_picture {
namespace {

Record record_new_network(const demo::Run& run, const Problem& problem) {
    Network network{run.lab, problem};
    return record_step(network, problem);
}

/// Measures the slopes of a few weights and biases of each layer, and shows one of each.
bool check_finite_differences(demo::Run& run, const Problem& problem) {
    std::string table;
    const steps::Check check = run.attempt("the slopes", [&] {
        const Record record = record_new_network(run, problem);
        steps::Random random{run.seed};
        table = "\nlayer    slope of  by the kernels  by nudging\n";
        Floats computed;
        std::vector<double> measured;
        for (std::size_t layer = 0; layer < layer_count; ++layer) {
            const Floats& slopes = record.after.layers[layer].slopes;
            const auto last = static_cast<std::int64_t>(slopes.size()) - 1;
            // The steepest say the most. The random ones find a slope that is wrongly 0.
            const auto steepest = [&](auto from, auto to) {
                const auto is_flatter = [](float a, float b) { return std::abs(a) < std::abs(b); };
                return static_cast<std::size_t>(std::max_element(from, to, is_flatter) -
                                                slopes.begin());
            };
            const auto biases = slopes.end() - static_cast<int>(problem.sizes.outputs(layer));
            std::vector<std::size_t> chosen = random.integers<std::size_t>(10, 0, last);
            chosen[0] = steepest(slopes.begin(), biases);
            chosen[1] = steepest(biases, slopes.end());
            for (std::size_t i = 0; i < chosen.size(); ++i) {
                const double slope = measure_slope(problem, record, layer, chosen[i]);
                computed.push_back(slopes[chosen[i]]);
                measured.push_back(slope);
                if (i < 2) {
                    table += fmt::format("{:>5}{:>12}{:>16.6f}{:>12.6f}\n", layer,
                                         i == 0 ? "a weight" : "a bias", computed.back(), slope);
                }
            }
        }
        return steps::compare(computed, measured, {.relative = 1e-3, .absolute = 1e-6});
    });
    fmt::print("{}\n", table);
    run.verdict.add("finite differences", check);
    return check.passed;
}

/// The steps after which a frame is taken. Most of the change comes early.
std::set<std::size_t> frame_steps(std::size_t steps) {
    std::set<std::size_t> chosen;
    for (const std::size_t share : {200, 50, 20, 5, 1}) {
        chosen.insert(steps::divide_up(steps, share));
    }
    return chosen;
}

}  // namespace

bool check_stages(demo::Run& run, const steps::Image& picture, const Problem& problem) {
    bool is_right = run.check("make_waves", [&] {
        return check_waves(problem, Network{run.lab, problem});
    });
    for (const StepCheck& part : step_checks()) {
        is_right &= run.check(
            part.name, [&] { return part.check(problem, record_new_network(run, problem)); });
    }
    // Each nudge runs the whole batch on the CPU. A small one also seldom meets a ReLU's corner.
    const Sizes small{problem.sizes.neurons, std::min<std::size_t>(problem.sizes.batch, 7)};
    return check_finite_differences(run, {picture, small, run.seed}) && is_right;
}

std::optional<steps::Image> learn(demo::Run& run, const steps::Image& picture,
                                  const Problem& problem, std::size_t steps,
                                  std::optional<double> bar) {
    const steps::Image original = to_image(problem.colours, problem, picture.width);
    const std::size_t zoom =
        std::max<std::size_t>(256 / std::max(picture.width, picture.height), 1);
    Network network{run.lab, problem};
    std::vector<steps::Image> frames;
    double decibels = 0;
    double ms = 0;
    std::size_t step = 0;

    fmt::print("\n{:>8}{:>8}{:>10}\n", "step", "dB", "seconds");
    for (const std::size_t until : frame_steps(steps)) {
        std::fflush(stdout);
        ms += steps::wall_ms([&] {
            const steps::Progress progress{fmt::format("Training to step {}", until)};
            for (; step < until; ++step) {
                network.train(step * problem.sizes.batch % problem.pixels(),
                              learning_rate(step, steps));
                if (step % 50 == 0) {  // Or the queue would grow faster than the device empties it.
                    run.lab.queue.finish();
                }
            }
            run.lab.queue.finish();
        });
        const steps::Image frame = to_image(network.paint(), problem, picture.width);
        decibels = psnr(frame, original);
        frames.push_back(demo::enlarge(frame, zoom));
        fmt::print("{:>8}{:>8.1f}{:>10.2f}\n", step, decibels, ms / 1000);
    }
    fmt::print("\n");

    bool is_right = run.check("painting", [&] { return check_painting(problem, network); });
    if (bar) {
        is_right &= decibels >= *bar;
        run.verdict.add("likeness", {decibels >= *bar,
                                     fmt::format("{:.1f} dB, where {} is needed", decibels, *bar)});
    }
    frames.push_back(demo::enlarge(original, zoom));
    steps::Image strip = demo::strip(frames, 3);
    if (picture.channels == 3) {  // A profile for grey would not suit the colour frames.
        strip.colour_profile = picture.colour_profile;
    }
    return is_right ? std::optional{strip} : std::nullopt;
}

void compare_fusion(demo::Run& run, const Problem& problem) {
    const bool is_right = run.check("a fused step", [&] {
        return check_step(problem, record_new_network(run, problem));
    }) && run.check("an unfused step", [&] {
        UnfusedNetwork network{run.lab, problem};
        return check_step(problem, record_step(network, problem));
    });
    if (!is_right) {
        return;
    }

    const std::size_t neurons = problem.sizes.neurons;
    const std::size_t values = problem.sizes.batch * neurons;
    const auto print_row = [&](const char* name, std::size_t operations, std::size_t weights,
                               Network& network, std::size_t kernel) {
        network.train(0, 0);  // To give the layer its input.
        const double ms =
            run.time(name, [&] { return steps::event_ms(network.forward(1).at(kernel)); });
        fmt::print("{:<12}{:>12}{:>12}{:>10.3f}\n", name, operations,
                   (2 * values + weights) * sizeof(float), ms);
    };
    Network fused{run.lab, problem};
    UnfusedNetwork unfused{run.lab, problem};
    fmt::print("\n{:<12}{:>12}{:>12}{:>10}\n", "one layer", "operations", "bytes", "ms");
    print_row("dense_layer", values * (2 * neurons + 1), problem.sizes.weights(1), fused, 0);
    fmt::print("Without fusing, these two follow the product:\n");
    print_row("add_biases", values, neurons, unfused, 0);
    print_row("apply_relu", values, 0, unfused, 1);
    fmt::print("\n");
}

}  // namespace neural_picture
