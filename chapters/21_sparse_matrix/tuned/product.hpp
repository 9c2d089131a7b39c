// A sparse product that gives every work-group about the same number of entries, however long the
// rows are. tuned.md explains it.
#pragma once

#include <cstddef>

#include <steps/lab.hpp>

#include "21_sparse_matrix/matrix.hpp"

namespace sparse_matrix::tuned {

/// Which kernel multiplies a block of rows. Each is right on every device.
enum class Blocks { for_gpu, for_cpu };

/// The kernel that suits `device`.
Blocks blocks_for(const cl::Device& device);

/// The product with one matrix. The matrix's values may change between calls, and its rows' starts
/// may not.
class Product {
public:
    /// Downloads the rows' starts, and cuts the matrix into blocks for the lab's device.
    Product(const steps::Lab& lab, const DeviceMatrix& matrix);

    /// The same with the kernel that `kind` names.
    Product(const steps::Lab& lab, const DeviceMatrix& matrix, Blocks kind);

    /// Enqueues `y = A x`, and does not wait. `x` and `y` are different buffers. The order of the
    /// additions is fixed, so the result is repeatable.
    void operator()(const cl::Buffer& x, const cl::Buffer& y) const;

private:
    cl::CommandQueue queue_;
    DeviceMatrix matrix_;
    mutable cl::Kernel multiply_blocks_;
    mutable cl::Kernel add_pieces_;
    std::size_t group_ = 1;
    std::size_t block_count_ = 0;
    std::size_t long_row_count_ = 0;
    cl::Buffer blocks_;
    cl::Buffer long_rows_;
    cl::Buffer piece_sums_;
};

}  // namespace sparse_matrix::tuned
