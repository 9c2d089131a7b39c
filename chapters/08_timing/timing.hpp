// The kernels that this chapter times, each behind a function that enqueues it and does not wait.
#pragma once

#include <steps/lab.hpp>
#include <steps/timing.hpp>

namespace timing {

using cl::Buffer;

/// The floats that one work-item of Kernels::multiply_add takes.
inline constexpr std::size_t block = 64;

/// The typical wall-clock time of `work`. If it enqueues, it must also wait.
inline double typical_wall_ms(const std::function<void()>& work) {
    return steps::typical_ms([&] { return steps::wall_ms(work); });
}

/// Builds all the kernels at once, so that no measurement includes a build. Counts are in elements.
class Kernels {
public:
    explicit Kernels(const steps::Lab& lab);

    /// `sum = a + b`, with one float or one `float4` for each work-item.
    cl::Event add(const Buffer& a, const Buffer& b, const Buffer& sum, std::size_t count);
    cl::Event add4(const Buffer& a, const Buffer& b, const Buffer& sum, std::size_t count);

    cl::Event copy4(const Buffer& from, const Buffer& to, std::size_t count);

    /// Like the copy, these two only measure memory. `count` must be a multiple of 4.
    cl::Event rotate4(const Buffer& a, const Buffer& b, const Buffer& c, std::size_t count);
    cl::Event search4(const Buffer& a, const Buffer& b, const Buffer& c, std::size_t count,
                      const Buffer& place);

    /// `out = in + repeats`, the slow way: `repeats` multiplications and additions for each float.
    /// Both buffers must have room for `count` rounded up to a whole `block`.
    cl::Event multiply_add(const Buffer& in, const Buffer& out, std::size_t count,
                           std::size_t repeats);

    /// One iteration of a blur along a line of `int`.
    cl::Event blur(const Buffer& in, const Buffer& out, std::size_t count);

private:
    cl::EnqueueArgs over(std::size_t items);

    cl::CommandQueue queue_;
    cl::Program program_;
    cl::KernelFunctor<Buffer, Buffer, Buffer, cl_uint> add_{program_, "add"};
    cl::KernelFunctor<Buffer, Buffer, Buffer, cl_uint> add4_{program_, "add4"};
    cl::KernelFunctor<Buffer, Buffer, cl_uint> copy4_{program_, "copy4"};
    cl::KernelFunctor<Buffer, Buffer, Buffer, cl_uint> rotate4_{program_, "rotate4"};
    cl::KernelFunctor<Buffer, Buffer, Buffer, cl_uint, Buffer> search4_{program_, "search4"};
    cl::KernelFunctor<Buffer, Buffer, cl_uint, cl_uint, cl_float, cl_float> multiply_add_{
        program_, "multiply_add"};
    cl::KernelFunctor<Buffer, Buffer, cl_uint> blur_{program_, "blur"};
    std::size_t group_ = 256;
};

}  // namespace timing
