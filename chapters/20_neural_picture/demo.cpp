#include "demo.hpp"

#include <cmath>
#include <cstdio>
#include <set>

#include "demo/pictures/frames.hpp"
#include "reference.hpp"

namespace neural_picture {
namespace {

Record record_new_network(const demo::Run& run, const Problem& problem) {
    Network network{run.lab, problem};
    return record_step(network, problem);
}

/// Measures the gradients of a few weights and biases of each layer, and shows one of each.
bool check_finite_differences(demo::Run& run, const Problem& problem) {
    std::string table;
    const steps::Check check = run.attempt("the gradients", [&] {
        const Record record = record_new_network(run, problem);
        steps::Random random{run.seed};
        table = "\nlayer  gradient of  by the kernels  by finite differences\n";
        Floats computed;
        std::vector<double> measured;
        for (std::size_t layer = 0; layer < layer_count; ++layer) {
            const Floats& gradients = record.after.layers[layer].gradients;
            const auto last = static_cast<std::int64_t>(gradients.size()) - 1;
            // A mistake shows best in the largest. Random ones find a gradient that is wrongly 0.
            const auto largest = [&](auto from, auto to) {
                const auto is_smaller = [](float a, float b) { return std::abs(a) < std::abs(b); };
                return static_cast<std::size_t>(std::max_element(from, to, is_smaller) -
                                                gradients.begin());
            };
            const auto biases = gradients.end() - static_cast<int>(problem.sizes.outputs(layer));
            std::vector<std::size_t> chosen = random.integers<std::size_t>(10, 0, last);
            chosen[0] = largest(gradients.begin(), biases);
            chosen[1] = largest(biases, gradients.end());
            for (std::size_t i = 0; i < chosen.size(); ++i) {
                const double gradient = measure_gradient(problem, record, layer, chosen[i]);
                computed.push_back(gradients[chosen[i]]);
                measured.push_back(gradient);
                if (i < 2) {
                    table += fmt::format("{:>5}{:>13}{:>16.6f}{:>23.6f}\n", layer,
                                         i == 0 ? "a weight" : "a bias", computed.back(), gradient);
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
    for (const std::size_t divisor : {200, 50, 20, 5, 1}) {
        chosen.insert(steps::divide_up(steps, divisor));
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
    // Each difference runs the whole batch on the CPU, so take a small batch. Then it is also rare
    // that a neuron's sum is so near 0 that the change switches its ReLU.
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

}  // namespace neural_picture
