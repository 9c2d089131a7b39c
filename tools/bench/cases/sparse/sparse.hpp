// The sparse product that every contender computes.
#pragma once

#include <vector>

#include "21_sparse_matrix/matrix.hpp"
#include "trial.hpp"

namespace bench::sparse {

/// y = matrix * x. All the values are small whole numbers, so every result must be exact.
struct Product {
    sparse_matrix::Matrix matrix;
    std::vector<float> x;
    std::vector<double> y;

    steps::Check check(const std::vector<float>& result) const {
        return steps::compare(result, y, steps::Tolerance{});
    }
};

/// Enters each of cuSPARSE's algorithms for compressed rows, or notes why it is absent.
void add_cusparse(Trial& trial, const Product& product);

}  // namespace bench::sparse
