// The lesson's kernels. Each function enqueues its launches, and returns without waiting.
#pragma once

#include <cstddef>
#include <vector>

#include <steps/lab.hpp>

namespace attention {

/// A fused kernel keeps a whole query in each work-item, so a head cannot be very large.
inline constexpr std::size_t max_head_size = 128;

/// What RMS normalisation adds to the mean square, so that it never divides by 0.
inline constexpr float epsilon = 1e-5F;

/// The queries, the keys, the values and the output are each stored as [head][token][head_size].
struct Shape {
    std::size_t heads;
    std::size_t tokens;
    std::size_t head_size;

    /// The floats in each of the four.
    std::size_t count() const { return heads * tokens * head_size; }

    /// The multiplications and additions of both matrix products, without those that the causal
    /// mask makes unnecessary.
    double operations() const;
};

/// Throws InputError if a size is 0 or above its limit.
void check_shape(const Shape& shape);

/// Replaces each row of `scores` with its softmax.
cl::Event softmax(const steps::Lab& lab, const cl::Buffer& scores, std::size_t rows,
                  std::size_t cols);

/// Divides each row of `in` by its root mean square, and multiplies each column by its gain.
cl::Event rms_norm(const steps::Lab& lab, const cl::Buffer& in, const cl::Buffer& gains,
                   const cl::Buffer& out, std::size_t rows, std::size_t cols);

/// Causal attention as three kernels, with a buffer that holds every score.
class ThreeKernels {
public:
    /// Throws InputError if the device has no room for the scores beside the four other buffers.
    ThreeKernels(const steps::Lab& lab, const Shape& shape);

    std::vector<cl::Event> enqueue(const cl::Buffer& queries, const cl::Buffer& keys,
                                   const cl::Buffer& values, const cl::Buffer& out);

    /// [head][token][token]. After enqueue() it holds the attention weights.
    const cl::Buffer& scores() const { return scores_; }

private:
    using Kernel = cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint>;

    steps::Lab lab_;
    Shape shape_;
    cl::Buffer scores_;
    Kernel attention_scores_;
    Kernel weighted_values_;
    std::size_t group_;
};

/// Causal attention as one kernel, which needs no buffer of its own.
class Fused {
public:
    Fused(const steps::Lab& lab, const Shape& shape);

    cl::Event enqueue(const cl::Buffer& queries, const cl::Buffer& keys, const cl::Buffer& values,
                      const cl::Buffer& out);

private:
    steps::Lab lab_;
    Shape shape_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, cl_uint> fused_attention_;
    std::size_t group_;
};

}  // namespace attention
