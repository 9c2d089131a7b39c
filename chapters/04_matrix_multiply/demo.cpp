#include "demo.hpp"

#include <numeric>

#include "groups.hpp"
#include "reference.hpp"

namespace matrix_multiply {
namespace {

void print_rows(const Matrix& matrix, const std::vector<std::string>& labels) {
    fmt::print("\n");
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        fmt::print("{:<10} {:3}\n", row < labels.size() ? labels[row] : "",
                   fmt::join(matrix.row(row), " "));
    }
}

/// Runs one kernel, leaves what it gave in `product`, and checks that.
steps::Check try_method(demo::Run& run, Method method, const Matrix& a, const Matrix& b,
                        Product& product) {
    return run.attempt("the product", [&] {
        product = multiply(run.lab, method, a, b);
        return check_product(a, b, product.c);
    });
}

}  // namespace

void show_ids(demo::Run& run) {
    constexpr std::size_t items = 12;
    Grouped ids;
    const steps::Check check = run.attempt("ids", [&] {
        ids = collect_ids(run.lab, items);
        std::vector<cl_int> expected(3 * items);
        for (std::size_t i = 0; i < items; ++i) {
            expected[i] = static_cast<cl_int>(i);
            expected[items + i] = static_cast<cl_int>(i / ids.group);
            expected[2 * items + i] = static_cast<cl_int>(i % ids.group);
        }
        return steps::compare(ids.values, expected, items);
    });
    print_rows({3, items, ids.values}, {"global id", "group id", "local id"});
    fmt::print("\n");
    run.verdict.add("ids", check);
}

void show_sharing(demo::Run& run) {
    std::vector<cl_int> values(12);
    std::iota(values.begin(), values.end(), 10);
    Grouped out;
    const steps::Check check = run.attempt("sharing", [&] {
        out = reverse_groups(run.lab, values);
        std::vector<cl_int> expected = values;
        for (std::size_t first = 0; first < expected.size(); first += out.group) {
            std::reverse(&expected[first], expected.data() + first + out.group);
        }
        return steps::compare(out.values, expected);
    });
    fmt::print("\nin         {:3}\nout        {:3}\n\n", fmt::join(values, " "),
               fmt::join(out.values, " "));
    run.verdict.add("each group reversed", check);
}

void worked_example(demo::Run& run) {
    Matrix a{6, 8};
    Matrix b{8, 10};
    for (cl_int i = 0; i < 6 * 8; ++i) {
        a.values.push_back(1 + i % 8);
    }
    for (cl_int i = 0; i < 8 * 10; ++i) {
        b.values.push_back(10 - i % 10);
    }
    Product product;
    const steps::Check naive = try_method(run, Method::naive, a, b, product);
    const steps::Check tiled = try_method(run, Method::tiled, a, b, product);
    print_rows(a, {"A, 6 x 8"});
    print_rows(b, {"B, 8 x 10"});
    print_rows(product.c, {"C = A * B"});
    fmt::print("\n");
    run.verdict.add("worked example, naive", naive);
    run.verdict.add("worked example, tiled", tiled);
}

void check_random(demo::Run& run, Sizes sizes) {
    steps::Random random{run.seed};
    const cl_int largest = largest_safe_value(sizes.k);
    const auto random_matrix = [&](std::size_t rows, std::size_t cols) {
        const steps::Progress progress{"Making random data"};
        return Matrix{rows, cols, random.integers<cl_int>(rows * cols, -largest, largest)};
    };
    const Matrix a = random_matrix(sizes.m, sizes.k);
    const Matrix b = random_matrix(sizes.k, sizes.n);

    fmt::print("Random values from {} to {}, with m = {}, n = {}, k = {}\n", -largest, largest,
               sizes.m, sizes.n, sizes.k);
    for (const Method method : {Method::naive, Method::tiled}) {
        Product product;
        const steps::Check check = try_method(run, method, a, b, product);
        const std::string name =
            method == Method::naive ? "naive" : fmt::format("tiled {0} x {0}", product.tile);
        run.verdict.add(fmt::format("{}, {:.2f} ms", name, product.kernel_ms), check);
    }
}

}  // namespace matrix_multiply
