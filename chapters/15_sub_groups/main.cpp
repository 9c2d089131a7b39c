#include "demo.hpp"
#include "demo/require.hpp"

int main(int argc, char** argv) try {
    using steps::Feature;
    demo::SizeOption size_option;
    steps::CommandLine command_line{"Chapter 15: sums and scans with fewer barriers."};
    command_line.size("--size", size_option, "How many values (default 1000003)");
    demo::RequireOption require{command_line, 15, Feature::sub_groups};

    demo::Run run{command_line.parse(argc, argv)};
    const std::size_t size = size_option.value_or(1'000'003);
    // The values, the result, and the totals of two scanners' smallest tiles.
    const std::uint64_t bytes = std::uint64_t{size} * sizeof(cl_uint);
    const std::uint64_t totals = bytes / steps::group_size(run.lab.device, 64);
    steps::require_room(run.lab.device, {bytes, bytes, totals, totals});
    require.announce(run.lab.device,
                     {Feature::shuffles, Feature::ballots, Feature::work_group_collectives});

    if (!size_option) {
        sub_groups::worked_example(run);
    }
    sub_groups::compare_sums(run, size);
    sub_groups::compare_scans(run, size);
    sub_groups::compare_claims(run, size);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
