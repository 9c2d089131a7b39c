#include "demo.hpp"

namespace {

using namespace fast_matmul;

/// Large enough to show the device's speed, and small enough for its naive kernel.
Sizes default_sizes(const cl::Device& device) {
    if (steps::is_simulator(device)) {
        return {37, 35, 19};
    }
    return steps::is_gpu(device) ? Sizes{2039, 2029, 1021} : Sizes{509, 499, 521};
}

std::vector<Rung> chosen_rungs(const std::string& variant, const cl::Device& device,
                               const Task& task) {
    if (variant == "auto") {
        return ladder_for(device, task);
    }
    return variant == "all" ? all_rungs() : std::vector{rung_named(variant)};
}

}  // namespace

int main(int argc, char** argv) try {
    demo::SizeOption m;
    demo::SizeOption n;
    demo::SizeOption k;
    std::string variant = "auto";
    std::string transpose = "none";
    bool scale = false;
    bool search = false;
    std::vector<std::string> variants{"auto", "all"};
    for (const Rung& rung : all_rungs()) {
        variants.push_back(rung.name);
    }
    steps::CommandLine command_line{"Chapter 13: multiplies matrices, one rung faster at a time."};
    command_line.size("--m", m, "Rows of A and C");
    command_line.size("--n", n, "Columns of B and C");
    command_line.size("--k", k, "Columns of A and rows of B; a side left out of the three is 61");
    command_line.choice(
        "--variant", variant, variants,
        "One rung, all of them, or those that suit the device and the sizes (auto)");
    command_line.flag("--tune", search, "Search for the fastest shape of the last rung chosen");
    command_line.choice("--transpose", transpose, {"none", "a", "b", "both"},
                        "Rungs 11 to 13: which matrices are stored transposed");
    command_line.flag("--scale", scale, "Rungs 11 to 13: compute C = 4 * A * B - 0.5 * C");

    demo::Run run{command_line.parse(argc, argv)};
    const cl::Device& device = run.lab.device;
    const bool is_sized = m || n || k;
    const Sizes sizes =
        is_sized ? Sizes{m.value_or(61), n.value_or(61), k.value_or(61)} : default_sizes(device);
    const Task task{sizes,
                    {.transpose_a = transpose == "a" || transpose == "both",
                     .transpose_b = transpose == "b" || transpose == "both",
                     .alpha = scale ? 4.0F : 1.0F,
                     .beta = scale ? -0.5F : 0.0F}};
    const std::vector<Rung> rungs = chosen_rungs(variant, device, task);
    for (const Rung& rung : rungs) {
        steps::require_room(device, buffer_bytes(rung, device, task));
    }
    if (search) {
        tune(run, rungs.back(), task);
    } else {
        if (!is_sized) {
            worked_example(run, rungs);
        }
        climb_ladder(run, rungs, task);
    }
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
