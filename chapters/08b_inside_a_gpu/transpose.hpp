#pragma once

#include <steps/lab.hpp>

namespace inside_a_gpu {

/// One way to transpose.
struct Rung {
    std::string name;                      ///< Also the kernel's.
    std::vector<steps::KernelFile> files;  ///< Those that its file needs, then its own.
    bool has_tile = false;                 ///< If not, a work-item moves one element.
};

/// The rungs, in the lesson's order: naive, tiled and padded.
std::vector<Rung> rungs();

/// A rung, built and ready to launch any number of times.
class Transposer {
public:
    Transposer(const steps::Lab& lab, const Rung& rung);

    /// Enqueues the transpose of `in`, which has `height` rows of `width` integers.
    cl::Event enqueue(const cl::Buffer& in, const cl::Buffer& out, std::size_t width,
                      std::size_t height);

private:
    cl::CommandQueue queue_;
    bool has_tile_;
    std::size_t tile_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint> kernel_;
};

/// The same, by plain loops.
std::vector<cl_int> transpose_on_cpu(const std::vector<cl_int>& in, std::size_t width,
                                     std::size_t height);

}  // namespace inside_a_gpu
