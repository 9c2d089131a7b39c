#include "demo.hpp"
#include "demo/require.hpp"
#include "tree.hpp"

int main(int argc, char** argv) try {
    using namespace shared_virtual_memory;
    demo::SizeOption size_option;
    steps::CommandLine command_line{"Chapter 16: a kernel that follows the host's pointers."};
    command_line.size("--size", size_option, "How many entries, and searches (default 100003)");
    demo::RequireOption require{command_line, 16, steps::Feature::coarse_svm};

    demo::Run run{command_line.parse(argc, argv)};
    const std::size_t size = size_option.value_or(100'003);
    // One tree at a time, the keys, and the results of a check and of a timed run.
    const std::uint64_t ints = std::uint64_t{size} * sizeof(cl_int);
    steps::require_room(run.lab.device, {std::uint64_t{size} * sizeof(Node), ints, ints, ints});
    require.announce(run.lab.device, {steps::Feature::fine_svm});

    if (!size_option) {
        worked_example(run);
    }
    compare_trees(run, size);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
