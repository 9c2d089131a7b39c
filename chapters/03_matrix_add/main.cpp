#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "demo.hpp"

int main(int argc, char** argv) try {
    using namespace matrix_add;
    std::optional<std::size_t> rows_option;
    std::optional<std::size_t> cols_option;
    steps::CommandLine command_line{"Chapter 3: adds two matrices, through the C++ bindings."};
    command_line.size("--rows", rows_option, "Rows in each matrix (default 601)");
    command_line.size("--cols", cols_option, "Columns in each matrix (default 1009)");
    const steps::Options options = command_line.parse(argc, argv);
    const std::size_t rows = rows_option.value_or(601);
    const std::size_t cols = cols_option.value_or(1009);
    const std::uint64_t bytes = steps::element_count(rows, cols) * sizeof(cl_int);

    const cl::Device device = steps::announce_device(options.device);
    steps::require_room(device, {bytes, bytes, bytes});

    steps::Verdict verdict;
    if (!rows_option && !cols_option) {
        verdict.add("worked example", worked_example(device, options));
    }
    verdict.add(fmt::format("random {} x {}", rows, cols),
                check_random(device, options, rows, cols));
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
