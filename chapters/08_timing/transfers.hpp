// Moving data between host and device: faster, less often, and while the device computes.
#pragma once

#include "timing.hpp"

namespace timing {

/// A result, and the typical milliseconds that it took by the wall clock.
template <class T>
struct Timed {
    std::vector<T> values;  ///< As read back from the device.
    double ms = 0;          ///< Without making buffers or checking.
};

/// Sends `values` to the device from ordinary memory.
Timed<float> send_pageable(const steps::Lab& lab, const std::vector<float>& values);

/// Sends them from pinned memory. Putting them there is not timed.
Timed<float> send_pinned(const steps::Lab& lab, const std::vector<float>& values);

/// Maps the device's buffer, and unmaps it. Putting them there in between is not timed.
Timed<float> send_mapped(const steps::Lab& lab, const std::vector<float>& values);

/// Blurs `line` several times, bringing it back to the host each time.
Timed<cl_int> blur_with_round_trips(const steps::Lab& lab, const std::vector<cl_int>& line,
                                    int iterations);

/// Blurs `line` several times, with one transfer each way.
Timed<cl_int> blur_on_device(const steps::Lab& lab, const std::vector<cl_int>& line,
                             int iterations);

/// Sends `values` through Kernels::multiply_add and back in pieces, spread over `queues` queues.
Timed<float> stream(const steps::Lab& lab, const std::vector<float>& values, std::size_t repeats,
                    std::size_t queues);

}  // namespace timing
