// A sparse matrix in compressed rows, on the host and on the device.
#pragma once

#include <cstddef>
#include <vector>

#include <steps/lab.hpp>

namespace sparse_matrix {

// [begin matrix]
/// Row `r` holds the entries from `starts[r]` up to, but not including, `starts[r + 1]`.
struct Matrix {
    std::vector<cl_uint> starts;   ///< One for each row, and then the number of entries.
    std::vector<cl_uint> columns;  ///< The column of each entry.
    std::vector<float> values;     ///< The value of each entry.

    std::size_t rows() const { return starts.size() - 1; }
};
// [end matrix]

/// The same three arrays in buffers. There is at least one row and at least one entry.
struct DeviceMatrix {
    cl_uint rows;
    cl_uint entries;
    cl::Buffer starts;
    cl::Buffer columns;
    cl::Buffer values;
};

/// Throws steps::InputError if `matrix` has no entry, because a buffer cannot be empty.
DeviceMatrix upload(const steps::Lab& lab, const Matrix& matrix);

/// `matrix` times `x` in plain C++, in double precision: the reference for the kernels.
std::vector<double> multiply(const Matrix& matrix, const std::vector<float>& x);

/// The number of entries in the longest row.
std::size_t longest_row(const Matrix& matrix);

}  // namespace sparse_matrix
