/// @file
/// Running and timing one rung on a whole picture.
#pragma once

#include "fast_filter.hpp"

namespace fast_filter {

/// The colour channels of `picture` through `filter`, with the median kernel time for each added
/// up. Alpha is left as it is. `queue` must record event times.
image_filter::Filtered run_timed(const cl::Context& context, cl::CommandQueue& queue,
                                 FastFilter& filter, const steps::Image& picture);

/// The time that the driver takes to copy as many bytes: no filter should expect to beat it.
double copy_ms(const cl::Context& context, const cl::CommandQueue& queue,
               const steps::Image& picture);

}  // namespace fast_filter
