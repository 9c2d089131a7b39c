#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>
#include <steps/verify.hpp>

#include "matrix_add.hpp"

namespace {

using namespace matrix_add;

steps::Check worked_example(const cl::Device& device, const steps::Options& options) {
    Matrix a{4, 5};
    Matrix b{4, 5};
    for (cl_int i = 0; i < 20; ++i) {
        a.values.push_back(i);
        b.values.push_back(20 - i);
    }
    const Matrix on_cpu = add_on_cpu(a, b);
    const Matrix on_device = add(device, a, b, options.kernel_dir);

    fmt::print("\n {:<18}{:<18}{:<18}{}\n", "A", "B", "A + B, CPU", "A + B, device");
    for (std::size_t row = 0; row < a.rows; ++row) {
        fmt::print("{}   {}   {}   {}\n", format_row(a, row, 3), format_row(b, row, 3),
                   format_row(on_cpu, row, 3), format_row(on_device, row, 3));
    }
    fmt::print("\n");
    return steps::compare(on_device.values, on_cpu.values, a.cols);
}

steps::Check check_random(const cl::Device& device, const steps::Options& options, std::size_t rows,
                          std::size_t cols) {
    const steps::Progress progress{"Adding"};
    steps::Random random{options.seed};
    const Matrix a{rows, cols, random.integers<cl_int>(rows * cols, -1'000'000, 1'000'000)};
    const Matrix b{rows, cols, random.integers<cl_int>(rows * cols, -1'000'000, 1'000'000)};
    const Matrix sum = add(device, a, b, options.kernel_dir);
    return steps::compare(sum.values, add_on_cpu(a, b).values, cols);
}

}  // namespace

int main(int argc, char** argv) try {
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
