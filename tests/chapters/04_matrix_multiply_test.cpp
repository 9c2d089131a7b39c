#include <cstdint>
#include <limits>

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "04_matrix_multiply/matrix_multiply.hpp"
#include "04_matrix_multiply/reference.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace matrix_multiply;

namespace {

const char* const program = "04_matrix_multiply";
const char* const tiled_file = "04_matrix_multiply/04_tiled.cl";

Words awkward_size() {
    return {"--m", "17", "--n", "31", "--k", "19"};
}

Matrix random_matrix(steps::Random& random, std::size_t rows, std::size_t cols) {
    return {rows, cols, random.integers<cl_int>(rows * cols, -99, 99)};
}

std::vector<cl_int> dot_products(const Matrix& a, const Matrix& b) {
    std::vector<cl_int> c(a.rows * b.cols);
    for (std::size_t at = 0; at < c.size(); ++at) {
        for (std::size_t i = 0; i < a.cols; ++i) {
            c[at] += a.values[at / b.cols * a.cols + i] * b.values[i * b.cols + at % b.cols];
        }
    }
    return c;
}

Words with_kernels(const KernelCopy& kernels) {
    return join(awkward_size(), {"--kernel-dir", kernels.text()});
}

}  // namespace

Chapter steps::test::chapter_under_test() {
    return {.name = program,
            .small_run = awkward_size(),
            .size_options = {"--m", "--n", "--k"},
            .huge_run = {"--m", "30000", "--n", "30000", "--k", "30000"}};
}

TEST_CASE("both kernels are right at shapes that are no multiple of a tile") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{4};
    const Sizes shapes[] = {{1, 1, 1},    {1, 1000, 1}, {1, 1, 1000}, {70'001, 1, 1},
                            {17, 31, 13}, {16, 16, 16}, {15, 33, 47}};
    for (const Sizes& shape : shapes) {
        const Matrix a = random_matrix(random, shape.m, shape.k);
        const Matrix b = random_matrix(random, shape.k, shape.n);
        for (const Method method : {Method::naive, Method::tiled}) {
            INFO("m ", shape.m, " n ", shape.n, " k ", shape.k);
            check_matches(steps::compare(multiply(lab, method, a, b).c.values, dot_products(a, b)));
        }
    }
}

TEST_CASE("matrices that cannot be multiplied are refused") {
    const Matrix row{1, 2, {1, 2}};
    CHECK_THROWS_AS(multiply(steps::Lab{steps::choose_device()}, Method::naive, row, row),
                    steps::InputError);
}

TEST_CASE("the worked example shows the rows that a reader can check") {
    check_passes(run_program(program), " 360 324 288 252 216 180 144 108  72  36\n");
}

TEST_CASE("the first steps show the ids and the shared values") {
    check_passes(run_program(program, {"--step", "ids"}),
                 "group id     0   0   0   0   1   1   1   1   2   2   2   2\n");
    check_passes(run_program(program, {"--step", "share"}), "13  12  11  10  17  16  15  14  21");
    check_refuses(run_program(program, {"--step", "ids", "--m", "5"}), 2, "--step multiply");
}

TEST_CASE("the first steps ask the kernel for its largest group") {
    NEEDS_MOCK_DRIVER();
    for (const char* step : {"ids", "share"}) {
        check_passes(
            run_program(program, {"--step", step}, on_mock_driver({"MOCK_DRIVER=groups-of-one"})));
    }
}

TEST_CASE("Oclgrind passes the first steps with groups of any size") {
    NEEDS_OCLGRIND();
    for (const char* step : {"ids", "share"}) {
        for (const char* largest_group : {"1", "3", "48"}) {
            check_clean(
                run_under_oclgrind(program, {"--step", step}, {"--max-wgsize", largest_group}));
        }
    }
}

TEST_CASE("Oclgrind shows that little local memory gets a smaller tile") {
    NEEDS_OCLGRIND();
    check_passes(run_under_oclgrind(program, awkward_size(), {"--local-mem-size", "1024"}),
                 "tiled 8 x 8");
}

TEST_CASE("Oclgrind reports a race when any one barrier is removed") {
    NEEDS_OCLGRIND();
    const std::string barrier = "barrier(CLK_LOCAL_MEM_FENCE);  // ";
    for (const char* comment : {"Both tiles", "Everyone is done"}) {
        const KernelCopy kernels;
        kernels.replace(tiled_file, barrier + comment, "//");
        CHECK(contains(run_under_oclgrind(program, with_kernels(kernels)).err, "data race"));
    }
    const KernelCopy kernels;
    kernels.replace("04_matrix_multiply/02_reverse.cl", barrier, "//");
    const Run run =
        run_under_oclgrind(program, {"--step", "share", "--kernel-dir", kernels.text()});
    CHECK(contains(run.err, "data race"));
}

TEST_CASE("a tiled kernel that drops the last part tile fails") {
    const KernelCopy kernels;
    kernels.replace(tiled_file, "start < k;", "start + TILE <= k;");
    check_fails(run_program(program, with_kernels(kernels)), "WRONG tiled");
}

TEST_CASE("a naive kernel that swaps row and column fails") {
    const KernelCopy kernels;
    kernels.replace("04_matrix_multiply/03_naive.cl", "b[i * n + col]", "b[col * k + i]");
    check_fails(run_program(program, with_kernels(kernels)), "WRONG naive");
}

TEST_CASE("no sum of random values can overflow an int") {
    for (const std::size_t k :
         {std::size_t{1}, std::size_t{219'109}, std::size_t{100'000'000}, steps::max_elements}) {
        const std::int64_t largest = largest_safe_value(k);
        CHECK(largest >= 1);
        CHECK(largest * largest * static_cast<std::int64_t>(k) <=
              std::numeric_limits<cl_int>::max());
    }
}

TEST_CASE("a long side shrinks the sides that were left out") {
    check_passes(run_program(program, {"--k", "3000000"}),
                 "from -26 to 26, with m = 7, n = 10, k = 3000000");
    check_passes(run_program(program, {"--m", "1", "--n", "1"}), "m = 1, n = 1, k = 401");
}

TEST_CASE("a product with more elements than an int can count is refused") {
    check_refuses(run_program(program, {"--m", "65536", "--n", "65536", "--k", "1"}), 2,
                  "2147483647");
}

TEST_CASE("the random-vector check finds any one wrong element and names its row") {
    steps::Random random{5};
    const Matrix a = random_matrix(random, 7, 5);
    const Matrix b = random_matrix(random, 5, 9);
    const Matrix c{7, 9, dot_products(a, b)};
    check_matches(check_by_random_vector(a, b, c));
    for (std::size_t i = 0; i < c.values.size(); ++i) {
        for (const cl_int error : {1, std::numeric_limits<cl_int>::min()}) {
            Matrix wrong = c;
            wrong.values[i] ^= error;
            const steps::Check check = check_by_random_vector(a, b, wrong);
            CHECK_FALSE(check.passed);
            CHECK(contains(check.detail, "row " + std::to_string(i / 9)));
        }
    }
}

TEST_CASE("a kernel that takes one row too many fails and the buffer is named") {
    const KernelCopy kernels;
    kernels.replace("04_matrix_multiply/03_naive.cl", "row < m", "row <= m");
    check_fails(
        run_program(program, {"--m", "211", "--kernel-dir", kernels.text()}),
        "a kernel wrote outside the buffer \"c\", at byte 259108; its size is 259108 bytes");
}

TEST_CASE("a kernel that crashes the program gets a line that says what to run next") {
    SKIP_UNLESS(steps::is_cpu(steps::choose_device()), "only a CPU's kernel crashes its host");
    const KernelCopy kernels;
    kernels.replace("04_matrix_multiply/03_naive.cl", "c[row * n + col]", "c[row + (1UL << 44)]");
    const Run run = run_program(program, with_kernels(kernels));
    CHECK(run.exit_code != 0);
    CHECK_MESSAGE(contains(run.err, "`build/bin/inspect --` in front of it"), run.transcript());
}

TEST_CASE("a kernel that reads one step too far along k fails and the buffers are named") {
    const KernelCopy kernels;
    kernels.replace("04_matrix_multiply/03_naive.cl", "i < k", "i <= k");
    check_fails(run_program(program, with_kernels(kernels)), "a kernel read outside the buffer \"");
}
