// The ladder: kernels that give chapter 5's results, each with one more idea than the last.
#pragma once

#include "05_image_filter/filters.hpp"
#include "plane.hpp"

namespace fast_filter {

using image_filter::Filter;

/// One kernel, and the part of the picture that each of its work-items computes.
struct Rung {
    std::string name;           ///< Also the kernel's.
    steps::KernelFile file;     ///< Its source.
    std::size_t columns;        ///< Pixels across.
    std::size_t rows;           ///< Pixels down.
    std::size_t group = 128;    ///< Work-items in a group, if the device allows so many.
    bool takes_filter = false;  ///< The filter is in the kernel's arguments, and not in its build.
};

/// The rungs that compute `filter` on `device`, lowest first.
std::vector<Rung> ladder(const cl::Device& device, const Filter& filter);

/// The fastest rung for this kind of device.
Rung best_rung(const cl::Device& device, const Filter& filter);

/// A rung, built and ready to launch any number of times.
class FastFilter {
public:
    FastFilter(const steps::Lab& lab, const Rung& rung, const Filter& filter);

    /// Enqueues the filter, and does not wait. The planes must be two, of one size.
    cl::Event operator()(const Plane& input, const Plane& output);

private:
    cl::CommandQueue queue_;
    Rung rung_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int, cl_int, cl_int> kernel_;
    std::size_t group_;
};

}  // namespace fast_filter
