#include <steps/device.hpp>
#include <steps/random.hpp>

#include "03_matrix_add/matrix_add.hpp"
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
        std::vector<cl_int> expected(rows * cols);
        for (std::size_t i = 0; i < rows * cols; ++i) {
            expected[i] = a.values[i] + b.values[i];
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

TEST_CASE("a GPU that is too old or not available is passed over unless it is asked for") {
    NEEDS_MOCK_DRIVER();
    for (const auto& [kind, reason] :
         {std::pair{"old-gpu", "1.2"}, {"unavailable-gpu", "not available"}}) {
        const Setting setting =
            on_mock_driver({"STEPS_DEVICE=", std::string{"MOCK_DRIVER="} + kind});
        const Run run = run_program("03_matrix_add", {"--rows", "3"}, setting);
        check_passes(run);
        CHECK_FALSE(contains(run.out, "Unusable GPU"));
        check_refuses(run_program("03_matrix_add", {"--device", "Unusable"}, setting), 3, reason);
    }
}
