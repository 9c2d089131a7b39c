#include "demo.hpp"

#include <fmt/ranges.h>
#include <steps/progress.hpp>
#include <steps/random.hpp>

#include "matrix_add.hpp"

namespace matrix_add {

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
        fmt::print("{:3}   {:3}   {:3}   {:3}\n", fmt::join(a.row(row), ""),
                   fmt::join(b.row(row), ""), fmt::join(on_cpu.row(row), ""),
                   fmt::join(on_device.row(row), ""));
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

}  // namespace matrix_add
