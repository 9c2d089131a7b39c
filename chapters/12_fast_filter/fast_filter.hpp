// The ladder: kernels that give chapter 5's results, each with one more idea than the last.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "05_image_filter/filters.hpp"
#include "plane.hpp"

namespace fast_filter {

using image_filter::Filter;

/// One kernel of the ladder.
struct Rung {
    std::string name;  ///< Also the kernel's name.
    /// Enqueues the kernel, and does not wait. Throws InputError unless the input and the output
    /// are two separate planes of one size.
    std::function<cl::Event(const steps::Lab&, const Plane& input, const Plane& output)> run;
};

/// The rungs that compute `filter` on `device`, lowest first.
std::vector<Rung> ladder(const cl::Device& device, const Filter& filter);

}  // namespace fast_filter
