#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include <fmt/format.h>
#include <steps/random.hpp>

namespace matrix_multiply {
namespace {

using Vector = std::vector<std::uint64_t>;

/// Unsigned sums wrap around, and do so alike on both sides of the comparison.
Vector times(const Matrix& matrix, const Vector& x) {
    Vector result(matrix.rows);
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        for (std::size_t col = 0; col < matrix.cols; ++col) {
            result[row] +=
                static_cast<std::uint64_t>(matrix.values[row * matrix.cols + col]) * x[col];
        }
    }
    return result;
}

}  // namespace

cl_int largest_safe_value(std::size_t k) {
    const std::size_t largest_product = std::numeric_limits<cl_int>::max() / k;
    return std::min(99, static_cast<cl_int>(std::sqrt(static_cast<double>(largest_product))));
}

Matrix multiply_on_cpu(const Matrix& a, const Matrix& b) {
    Matrix c{a.rows, b.cols, std::vector<cl_int>(a.rows * b.cols)};
    for (std::size_t row = 0; row < a.rows; ++row) {
        for (std::size_t i = 0; i < a.cols; ++i) {
            // With this loop innermost, B is read along its rows, which suits a CPU's cache.
            for (std::size_t col = 0; col < b.cols; ++col) {
                c.values[row * c.cols + col] +=
                    a.values[row * a.cols + i] * b.values[i * b.cols + col];
            }
        }
    }
    return c;
}

steps::Check check_by_random_vector(const Matrix& a, const Matrix& b, const Matrix& c) {
    const Vector x = steps::Random{4}.integers<std::uint64_t>(c.cols, 1, 0xFFFF'FFFF);
    const Vector got = times(c, x);
    const Vector expected = times(a, times(b, x));
    const auto wrong = std::mismatch(got.begin(), got.end(), expected.begin()).first;
    if (wrong != got.end()) {
        return {false, fmt::format("row {} fails the random-vector check", wrong - got.begin())};
    }
    return {true, fmt::format("all {} rows pass the random-vector check", c.rows)};
}

steps::Check check_product(const Matrix& a, const Matrix& b, const Matrix& c) {
    constexpr std::uint64_t quick = 2'000'000'000;  // Multiplications: a second or so.
    if (std::uint64_t{a.values.size()} * b.cols > quick) {
        return check_by_random_vector(a, b, c);
    }
    return steps::compare(c.values, multiply_on_cpu(a, b).values, c.cols);
}

}  // namespace matrix_multiply
