#include <steps/device.hpp>
#include <steps/random.hpp>

#include "matrix_add.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace matrix_add;

Chapter steps::test::chapter_under_test() {
    return {.name = "03_matrix_add",
            .small_run = {"--rows", "17", "--cols", "31"},
            .size_options = {"--rows", "--cols"},
            .huge_run = {"--rows", "40000", "--cols", "40000"}};
}

TEST_CASE("every element is added at awkward shapes") {
    const cl::Device device = steps::choose_device();
    steps::Random random{3};
    const std::pair<std::size_t, std::size_t> shapes[] = {
        {1, 1}, {1, 1000}, {600'001, 1}, {17, 31}};
    for (const auto& [rows, cols] : shapes) {
        const Matrix a{rows, cols, random.integers<cl_int>(rows * cols, -999, 999)};
        const Matrix b{rows, cols, random.integers<cl_int>(rows * cols, -999, 999)};
        std::vector<cl_int> expected;
        for (std::size_t i = 0; i < rows * cols; ++i) {
            expected.push_back(a.values[i] + b.values[i]);
        }
        check_matches(steps::compare(add(device, a, b).values, expected, cols));
    }
}

TEST_CASE("the worked example shows both results side by side") {
    check_passes(run_program("03_matrix_add"),
                 " 15 16 17 18 19     5  4  3  2  1    20 20 20 20 20    20 20 20 20 20\n");
}

TEST_CASE("a kernel that swaps row and column fails") {
    const KernelCopy kernels;
    kernels.replace("03_matrix_add/matrix_add.cl", "a[i]", "a[col * rows + row]");
    check_fails(run_program("03_matrix_add", {"--kernel-dir", kernels.text()}), "row 0, column 1");
}

TEST_CASE("a shape whose element count overflows an int is refused") {
    check_refuses(run_program("03_matrix_add", {"--rows", "65536", "--cols", "32768"}), 2,
                  "2147483647");
}
