// A sparse matrix times a vector on the device, with the work divided in two ways.
#pragma once

#include <functional>

#include <steps/lab.hpp>

#include "matrix.hpp"

namespace sparse_matrix {

/// Enqueues `y = A x` for one matrix A, and does not wait. `x` and `y` are different buffers.
using Multiply = std::function<void(const cl::Buffer& x, const cl::Buffer& y)>;

/// The product in which one work-item adds up each row.
Multiply item_per_row(const steps::Lab& lab, const DeviceMatrix& matrix);

/// The product in which one work-group adds up each row.
Multiply group_per_row(const steps::Lab& lab, const DeviceMatrix& matrix);

}  // namespace sparse_matrix
