// How fast a device can be, and how near a kernel comes.
#pragma once

#include <algorithm>

#include <steps/verify.hpp>

#include "timing.hpp"

namespace timing {

/// One job, timed by events.
struct Measurement {
    double bytes = 0;       ///< The least it must move: each input once, and each output once.
    double operations = 0;  ///< Additions and multiplications.
    double ms = 0;
    steps::Check check;  ///< Whether its result was right.

    /// In GB/s.
    double bandwidth() const { return bytes / ms / 1e6; }

    /// In Gop/s.
    double arithmetic() const { return operations / ms / 1e6; }
};

/// A device's two limits.
struct Roofs {
    double bandwidth = 0;   ///< Of the fastest job that only uses memory, in GB/s.
    double arithmetic = 0;  ///< Of nothing but multiply-adds, in Gop/s.

    /// The least time that `job` could take: that of its bytes or of its operations.
    double least_ms(const Measurement& job) const {
        return std::max(job.bytes / bandwidth, job.operations / arithmetic) / 1e6;
    }
};

/// The faster of the driver's copy and Kernels::copy4.
Measurement measure_copy(const steps::Lab& lab, const std::vector<float>& values);

/// Kernels::rotate4, on three arrays as long as `values`.
Measurement measure_rotation(const steps::Lab& lab, std::vector<float> values);

/// Kernels::search4, on three arrays as long as `values`, none of which may be negative.
Measurement measure_search(const steps::Lab& lab, std::vector<float> values);

/// Kernels::multiply_add, on enough of `values` to fill the device. They must be whole numbers.
Measurement measure_peak(const steps::Lab& lab, const std::vector<float>& values);

/// What one work-item of a vector add takes: a float in Kernels::add, or a `float4` in add4.
enum class Element { scalar, float4 };

Measurement measure_add(const steps::Lab& lab, Element element, const std::vector<float>& a,
                        const std::vector<float>& b);

/// Chapter 4's tiled product, on random matrices of `n` by `n`.
Measurement measure_product(const steps::Lab& lab, std::size_t n, std::uint32_t seed);

/// Three ways to count the cost of one vector add, all by the wall clock.
struct Race {
    double loop_ms = 0;        ///< A plain loop on the host.
    double kernel_ms = 0;      ///< Launching the kernel and waiting for it.
    double round_trip_ms = 0;  ///< The same, with sending the inputs and reading the sum.
    steps::Check check;        ///< Whether the device agreed with the loop.
};

/// Adds `a` and `b` on the host and on the device.
Race race_add(const steps::Lab& lab, const std::vector<float>& a, const std::vector<float>& b);

}  // namespace timing
