#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <steps/opencl.hpp>

namespace matrix_add {

// [begin matrix]
/// Whole numbers, stored row after row in one block, which is what a buffer can hold.
struct Matrix {
    std::size_t rows = 0;
    std::size_t cols = 0;
    std::vector<cl_int> values;
};
// [end matrix]

/// One row as text, each value right-aligned in `width` characters.
std::string format_row(const Matrix& matrix, std::size_t row, int width);

}  // namespace matrix_add
