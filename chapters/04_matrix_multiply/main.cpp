#include "demo.hpp"

namespace {

using namespace matrix_multiply;
using demo::SizeOption;

/// Sides that were not given take their defaults, or less if that would make a long run.
Sizes complete_sizes(SizeOption m, SizeOption n, SizeOption k) {
    constexpr std::size_t quick = 250'000'000;  // Multiplications.
    for (std::size_t shrink = 1;; shrink *= 2) {
        const Sizes sizes{.m = m.value_or(steps::divide_up(211, shrink)),
                          .n = n.value_or(steps::divide_up(307, shrink)),
                          .k = k.value_or(steps::divide_up(401, shrink))};
        if (sizes.m <= quick / sizes.n / sizes.k || shrink > 401) {
            return sizes;
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    SizeOption m;
    SizeOption n;
    SizeOption k;
    std::string step = "multiply";
    steps::CommandLine command_line{"Chapter 4: multiplies matrices, plainly and then in tiles."};
    command_line.size("--m", m, "Rows of A and of C (default 211)");
    command_line.size("--n", n, "Columns of B and of C (default 307)");
    command_line.size("--k", k, "Columns of A and rows of B (default 401)");
    command_line.choice("--step", step, {"ids", "share", "multiply"},
                        "Which step of the lesson to run (default multiply)");
    const steps::Options options = command_line.parse(argc, argv);
    const bool sized = m || n || k;
    if (sized && step != "multiply") {
        throw steps::InputError{"--m, --n and --k go only with --step multiply"};
    }
    const Sizes sizes = complete_sizes(m, n, k);
    const std::vector<std::uint64_t> bytes{steps::element_count(sizes.m, sizes.k) * sizeof(cl_int),
                                           steps::element_count(sizes.k, sizes.n) * sizeof(cl_int),
                                           steps::element_count(sizes.m, sizes.n) * sizeof(cl_int)};

    demo::Run run{options};
    if (step == "ids") {
        show_ids(run);
    } else if (step == "share") {
        show_sharing(run);
    } else {
        steps::require_room(run.lab.device, bytes);
        if (!sized) {
            worked_example(run);
        }
        check_random(run, sizes);
    }
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
