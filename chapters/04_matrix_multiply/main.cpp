#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>
#include <steps/verify.hpp>

#include "groups.hpp"
#include "matrix_multiply.hpp"
#include "reference.hpp"

namespace {

using namespace matrix_multiply;

void print_rows(const Matrix& matrix, const std::vector<std::string>& labels) {
    fmt::print("\n");
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        fmt::print("{:<10}{}\n", row < labels.size() ? labels[row] : "",
                   format_row(matrix, row, 4));
    }
}

steps::Check show_ids(const cl::Device& device, const steps::Options& options) {
    constexpr std::size_t items = 12;
    const std::size_t group = steps::group_size(device, 4);
    const Matrix table = collect_ids(device, items, group, options.kernel_dir);
    print_rows(table, {"global id", "group id", "local id"});
    fmt::print("\n");

    std::vector<cl_int> expected(3 * items);
    for (std::size_t i = 0; i < items; ++i) {
        expected[i] = static_cast<cl_int>(i);
        expected[items + i] = static_cast<cl_int>(i / group);
        expected[2 * items + i] = static_cast<cl_int>(i % group);
    }
    return steps::compare(table.values, expected, items);
}

steps::Check show_sharing(const cl::Device& device, const steps::Options& options) {
    const std::size_t group = steps::group_size(device, 4);
    std::vector<cl_int> values(12);
    std::iota(values.begin(), values.end(), 10);
    const std::vector<cl_int> reversed = reverse_groups(device, values, group, options.kernel_dir);
    Matrix table{2, values.size(), values};
    table.values.insert(table.values.end(), reversed.begin(), reversed.end());
    print_rows(table, {"in", "out"});
    fmt::print("\n");

    for (cl_int* first = values.data(); first != values.data() + values.size(); first += group) {
        std::reverse(first, first + group);
    }
    return steps::compare(reversed, values);
}

void worked_example(const cl::Device& device, const steps::Options& options,
                    steps::Verdict& verdict) {
    Matrix a{6, 8};
    Matrix b{8, 10};
    for (cl_int i = 0; i < 6 * 8; ++i) {
        a.values.push_back(1 + i % 8);
    }
    for (cl_int i = 0; i < 8 * 10; ++i) {
        b.values.push_back(10 - i % 10);
    }
    const Matrix naive = multiply(device, Method::naive, a, b, options.kernel_dir).c;
    const Matrix tiled = multiply(device, Method::tiled, a, b, options.kernel_dir).c;
    print_rows(a, {"A, 6 x 8"});
    print_rows(b, {"B, 8 x 10"});
    print_rows(tiled, {"C = A * B"});
    fmt::print("\n");
    verdict.add("worked example, naive", check_product(a, b, naive));
    verdict.add("worked example, tiled", check_product(a, b, tiled));
}

void check_random(const cl::Device& device, const steps::Options& options, Shape shape,
                  steps::Verdict& verdict) {
    steps::Random random{options.seed};
    const cl_int largest = largest_safe_value(shape.k);
    const auto random_matrix = [&](std::size_t rows, std::size_t cols) {
        const steps::Progress progress{"Making random data"};
        return Matrix{rows, cols, random.integers<cl_int>(rows * cols, -largest, largest)};
    };
    const Matrix a = random_matrix(shape.m, shape.k);
    const Matrix b = random_matrix(shape.k, shape.n);

    fmt::print("Random values from {} to {}, with m = {}, n = {}, k = {}\n", -largest, largest,
               shape.m, shape.n, shape.k);
    for (const Method method : {Method::naive, Method::tiled}) {
        const Product product = steps::with_progress(
            "Multiplying", [&] { return multiply(device, method, a, b, options.kernel_dir); });
        const std::string name =
            method == Method::naive ? "naive" : fmt::format("tiled {0} x {0}", product.tile);
        verdict.add(
            fmt::format("{}, {:.2f} ms", name, product.kernel_ms),
            steps::with_progress("Checking", [&] { return check_product(a, b, product.c); }));
    }
}

/// Sides that were not given take their defaults, or less if that would make a long run.
Shape complete_shape(std::optional<std::size_t> m, std::optional<std::size_t> n,
                     std::optional<std::size_t> k) {
    constexpr std::size_t quick = 250'000'000;  // Multiplications.
    for (std::size_t shrink = 1;; shrink *= 2) {
        const Shape shape{.m = m.value_or(steps::divide_up(211, shrink)),
                          .n = n.value_or(steps::divide_up(307, shrink)),
                          .k = k.value_or(steps::divide_up(401, shrink))};
        if (shape.m <= quick / shape.n / shape.k || shrink > 401) {
            return shape;
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> m;
    std::optional<std::size_t> n;
    std::optional<std::size_t> k;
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
    const Shape shape = complete_shape(m, n, k);
    const std::vector<std::uint64_t> bytes{steps::element_count(shape.m, shape.k) * sizeof(cl_int),
                                           steps::element_count(shape.k, shape.n) * sizeof(cl_int),
                                           steps::element_count(shape.m, shape.n) * sizeof(cl_int)};

    const cl::Device device = steps::announce_device(options.device);
    steps::Verdict verdict;
    if (step == "ids") {
        verdict.add("ids", show_ids(device, options));
    } else if (step == "share") {
        verdict.add("each group reversed", show_sharing(device, options));
    } else {
        steps::require_room(device, bytes);
        if (!sized) {
            worked_example(device, options, verdict);
        }
        check_random(device, options, shape, verdict);
    }
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
