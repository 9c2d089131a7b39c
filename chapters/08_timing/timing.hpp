/// @file
/// The kernels that this chapter times, each behind a function that enqueues it and does not wait.
#pragma once

#include <cstddef>
#include <filesystem>

#include <steps/opencl.hpp>

namespace timing {

/// The floats that one work-item of Kernels::multiply_add takes.
inline constexpr std::size_t block = 64;

/// Built once, so that no measurement includes the compiler. Counts are in elements.
class Kernels {
public:
    /// Kernels come from `kernel_dir`, or from the program itself if it is empty.
    Kernels(const cl::Context& context, const cl::Device& device,
            const std::filesystem::path& kernel_dir = {});

    /// `sum = a + b`, with one float for each work-item.
    cl::Event add(cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& b,
                  const cl::Buffer& sum, std::size_t count);

    /// The same, with one `float4` for each work-item.
    cl::Event add4(cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& b,
                   const cl::Buffer& sum, std::size_t count);

    /// Copies floats.
    cl::Event copy4(cl::CommandQueue& queue, const cl::Buffer& from, const cl::Buffer& to,
                    std::size_t count);

    /// `out = in + repeats`, the slow way: `repeats` multiplications and additions for each float.
    /// Both buffers must have room for `count` rounded up to a whole `block`.
    cl::Event multiply_add(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out,
                           std::size_t count, std::size_t repeats);

    /// One step of a blur along a line of `int`.
    cl::Event blur(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out,
                   std::size_t count);

private:
    cl::EnqueueArgs over(cl::CommandQueue& queue, std::size_t items) const;

    cl::Program program_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint> add_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint> add4_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> copy4_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint, cl_float, cl_float> multiply_add_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> blur_;
    std::size_t group_ = 256;
};

}  // namespace timing
