#include <bit>

#include "demo.hpp"

int main(int argc, char** argv) try {
    using namespace inside_a_gpu;
    demo::SizeOption width_option;
    demo::SizeOption height_option;
    std::string step = "all";
    steps::CommandLine command_line{"Chapter 8b: experiments that show how a GPU runs a kernel."};
    command_line.size("--width", width_option,
                      "Columns of the matrix (default 2039, 8191 on a GPU, 64 on a simulator)");
    command_line.size("--height", height_option,
                      "Rows of the matrix (default 2029, 8209 on a GPU, 64 on a simulator)");
    command_line.choice("--step", step,
                        {"all", "transpose", "latency", "divergence", "layout", "tuned"},
                        "Which experiment to run (default all, which leaves out tuned)");

    demo::Run run{command_line.parse(argc, argv)};
    const cl::Device& device = run.lab.device;
    const auto [across, down] = steps::is_simulator(device) ? std::pair{64U, 64U}
                                : steps::is_gpu(device)     ? std::pair{8191U, 8209U}
                                                            : std::pair{2039U, 2029U};
    const std::size_t quick = std::size_t{across} * down;
    const std::size_t width = demo::complete_side(width_option, across, height_option, quick);
    const std::size_t height = demo::complete_side(height_option, down, width_option, quick);
    const std::size_t elements = steps::element_count(height, width);
    steps::require_room(device, std::vector<std::uint64_t>(2, elements * sizeof(cl_int)));

    const auto wanted = [&](std::string_view name) { return step == "all" || step == name; };
    if (step == "all" && !width_option && !height_option) {
        worked_example(run);
    }
    if (wanted("transpose")) {
        compare_transposes(run, width, height);
    }
    if (wanted("latency")) {
        hide_latency(run, std::bit_floor(std::clamp<std::size_t>(elements / 2, 1, 1U << 20U)));
    }
    if (wanted("divergence")) {
        compare_paths(run, steps::divide_up(elements, 16));
    }
    if (wanted("layout")) {
        compare_layouts(run, steps::divide_up(elements, 8));
    }
    if (step == "tuned") {
        compare_tuned(run, width, height);
    }
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
