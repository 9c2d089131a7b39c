#include "problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <steps/random.hpp>
#include <steps/sizes.hpp>

namespace fast_matmul {
namespace {

/// `matrix * column`, in double precision.
std::vector<double> times_column(const std::vector<float>& matrix,
                                 const std::vector<double>& column) {
    std::vector<double> result(matrix.size() / column.size());
    for (std::size_t row = 0; row < result.size(); ++row) {
        result[row] =
            std::inner_product(column.begin(), column.end(), &matrix[row * column.size()], 0.0);
    }
    return result;
}

std::vector<float> transposed(const std::vector<float>& matrix, std::size_t rows) {
    const std::size_t cols = matrix.size() / rows;
    std::vector<float> result(matrix.size());
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        result[i % cols * rows + i / cols] = matrix[i];
    }
    return result;
}

}  // namespace

Problem::Problem(const Sizes& sizes, Values values, std::uint32_t seed,
                 const steps::MatmulOptions& options)
    : sizes_{sizes}, options_{options} {
    steps::Random random{seed};
    const auto draw = [&](std::size_t count) {
        return values == Values::whole ? random.integers<float>(count, -4, 4)
                                       : random.floats(count, -1, 1);
    };
    a_ = draw(steps::element_count(sizes.m, sizes.k));
    b_ = draw(steps::element_count(sizes.k, sizes.n));
    if (options.transpose_a) {
        transposed_a_ = transposed(a_, sizes.m);
    }
    if (options.transpose_b) {
        transposed_b_ = transposed(b_, sizes.k);
    }
    if (options.beta != 0) {
        old_c_ = draw(steps::element_count(sizes.m, sizes.n));
    }

    // With random signs the running sum stays near sqrt(k), and its k rounding errors partly
    // cancel, to about sqrt(k) times one of them. So the error grows as k. The worst case grows as
    // k * k, and would let through a kernel that rounds its inputs to half precision.
    tolerance_ = values == Values::whole ? 0 : 4 * steps::rounding_error(sizes.k);

    const std::size_t samples = std::min<std::size_t>(sizes.m, 8);
    for (std::size_t i = 0; i < samples; ++i) {
        const std::size_t row = samples == 1 ? 0 : i * (sizes.m - 1) / (samples - 1);
        sample_rows_[row] = product_row(row);
    }

    // Weights from 1 to 2 in steps of 1/1024: none hides an element, and whole sums stay exact.
    weights_ = random.integers<double>(sizes.n, 1024, 2047);
    for (double& weight : weights_) {
        weight /= 1024;
    }
    weighted_sums_ = times_column(a_, times_column(b_, weights_));
}

steps::Check Problem::check(std::vector<float> c) const {
    if (c.size() != sizes_.m * sizes_.n) {
        return {false, fmt::format("got {} values, expected {}", c.size(), sizes_.m * sizes_.n)};
    }
    for (std::size_t i = 0; i < c.size(); ++i) {  // Undoes alpha and beta, which leaves A * B.
        c[i] = (old_c_.empty() ? c[i] : c[i] - options_.beta * old_c_[i]) / options_.alpha;
    }
    for (const auto& [row, expected] : sample_rows_) {
        if (steps::Check sample = check_row(c, row, expected); !sample.passed) {
            return sample;
        }
    }

    // Freivalds' check: if C is A * B, then C * weights is A * (B * weights), which is far less
    // work. A row whose sum is wrong is then computed in full, to find the element.
    const std::vector<double> sums = times_column(c, weights_);
    const double sum_tolerance = 2 * std::sqrt(static_cast<double>(sizes_.n)) * tolerance_;
    for (std::size_t row = 0; row < sizes_.m; ++row) {
        if (std::abs(sums[row] - weighted_sums_[row]) <= sum_tolerance) {
            continue;
        }
        if (steps::Check suspect = check_row(c, row, product_row(row)); !suspect.passed) {
            return suspect;
        }
    }
    return {true, fmt::format("all {} rows match", sizes_.m)};
}

std::vector<double> Problem::product_row(std::size_t row) const {
    std::vector<double> sums(sizes_.n);
    for (std::size_t depth = 0; depth < sizes_.k; ++depth) {
        const double factor = a_[row * sizes_.k + depth];
        for (std::size_t col = 0; col < sizes_.n; ++col) {
            sums[col] += factor * b_[depth * sizes_.n + col];
        }
    }
    return sums;
}

steps::Check Problem::check_row(const std::vector<float>& c, std::size_t row,
                                const std::vector<double>& expected) const {
    const float* first = &c[row * sizes_.n];
    const steps::Check check = steps::compare(std::vector<float>(first, first + sizes_.n), expected,
                                              {.absolute = tolerance_});
    return {check.passed, fmt::format("in row {}, {}", row, check.detail)};
}

}  // namespace fast_matmul
