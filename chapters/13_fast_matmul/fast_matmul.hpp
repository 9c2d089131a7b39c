#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "shapes.hpp"

/// Chapter 13: matrix multiplication in single precision, from naive to a library's speed.
namespace fast_matmul {

/// The bytes of each buffer that a product needs: A, B, C, and any padded or packed copy.
/// Throws steps::InputError if one has too many elements.
std::vector<std::uint64_t> buffer_bytes(const Rung& rung, const Shape& shape, const Sizes& sizes);

/// Where to multiply.
struct Target {
    cl::Device device;       ///< The device.
    cl::Context context;     ///< A context that holds it.
    cl::CommandQueue queue;  ///< An in-order queue for it, so that copies finish before their use.
};

/// One rung, built and ready to multiply matrices of one size.
class Multiplier {
public:
    /// Builds `rung` for the target, with the first of `shapes` that it can run. Each must
    /// come from preferred_shapes() or shapes_to_try(). Throws steps::Unsupported if none will do.
    Multiplier(Target target, const Rung& rung, const std::vector<Shape>& shapes,
               const Sizes& sizes, const std::filesystem::path& kernel_dir = {});

    /// Enqueues c = a * b, and returns an event for each kernel: any copies, then the product.
    std::vector<cl::Event> enqueue(const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c);

    /// The shape that it was built with.
    const Shape& shape() const { return shape_; }

private:
    void build(const std::vector<Shape>& shapes, const std::filesystem::path& kernel_dir);
    cl::Event pad(const cl::Buffer& matrix, std::size_t rows, std::size_t cols,
                  const cl::Buffer& padded, std::size_t padded_rows, std::size_t padded_cols);
    cl::Event pack(const cl::Buffer& b);

    Target target_;
    Rung rung_;
    Sizes sizes_;
    Sizes padded_;  // The sizes of A and B as the kernel reads them.
    Shape shape_;
    cl::Program program_;
    cl::Buffer a_copy_;  // Null if the kernel can read A as it is.
    cl::Buffer b_copy_;
};

}  // namespace fast_matmul
