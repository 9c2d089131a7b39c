// The libraries that transpose a matrix.
#pragma once

#include <vector>

#include "trial.hpp"

namespace bench::transpose {

/// `values` has `rows` rows of `cols` floats, and `expected` is its transpose.
struct Problem {
    std::size_t rows;
    std::size_t cols;
    std::vector<float> values;
    std::vector<float> expected;
};

void add_cublas(Trial& trial, const Problem& problem);

/// These two run on one thread, and again with a band of the matrix for each core.
void add_opencv(Trial& trial, const Problem& problem);
void add_openblas(Trial& trial, const Problem& problem);

}  // namespace bench::transpose
