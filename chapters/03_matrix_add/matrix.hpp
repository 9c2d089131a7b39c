#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <steps/opencl.hpp>

namespace matrix_add {

// [begin matrix]
/// Whole numbers, stored row after row in one block, which is what a buffer can hold.
struct Matrix {
    std::size_t rows = 0;
    std::size_t cols = 0;
    std::vector<cl_int> values;

    std::span<const cl_int> row(std::size_t index) const { return {&values[index * cols], cols}; }
};
// [end matrix]

}  // namespace matrix_add
