#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <steps/fast_matmul.hpp>
#include <steps/verify.hpp>

#include "04_matrix_multiply/sizes.hpp"

namespace fast_matmul {

using matrix_multiply::Sizes;

/// What to fill A and B with.
enum class Values {
    whole,      ///< -4 to 4. A float holds their sums exactly, so one dropped term shows.
    fractions,  ///< -1 to 1, using all of a float's bits, so lost precision shows.
};

/// Random A and B, and enough of their product to check all of C without computing it.
class Problem {
public:
    /// Draws the matrices. Takes time in proportion to their elements, not to m * n * k.
    Problem(const Sizes& sizes, Values values, std::uint32_t seed,
            const steps::MatmulOptions& options = {});

    /// As the options say that they are stored.
    const std::vector<float>& a() const { return options_.transpose_a ? transposed_a_ : a_; }
    const std::vector<float>& b() const { return options_.transpose_b ? transposed_b_ : b_; }

    /// What C must hold before the product. Empty if beta is 0.
    const std::vector<float>& c() const { return old_c_; }

    /// Compares some rows of `c` element by element, and every row by a weighted sum.
    steps::Check check(std::vector<float> c) const;

private:
    std::vector<double> product_row(std::size_t row) const;
    steps::Check check_row(const std::vector<float>& c, std::size_t row,
                           const std::vector<double>& expected) const;

    Sizes sizes_;
    steps::MatmulOptions options_;
    std::vector<float> a_;
    std::vector<float> b_;
    std::vector<float> transposed_a_;
    std::vector<float> transposed_b_;
    std::vector<float> old_c_;
    double tolerance_ = 0;                                    // For one element of C.
    std::map<std::size_t, std::vector<double>> sample_rows_;  // Rows of A * B, by number.
    std::vector<double> weights_;
    std::vector<double> weighted_sums_;  // A * (B * weights).
};

}  // namespace fast_matmul
