#pragma once

#include <cstdint>
#include <vector>

#include "fast_matmul.hpp"

namespace fast_matmul {

/// How a kernel did.
struct Result {
    steps::Check check;  ///< Whether it was right, on whole numbers and on fractions.
    double ms = 0;       ///< The median time, copies included; 0 if it was wrong.
};

/// Buffers of one size on a device, on which any rung can be checked and timed.
class Testbed {
public:
    /// Makes the buffers, and random matrices from `seed`.
    Testbed(const cl::Device& device, const Sizes& sizes, std::uint32_t seed);

    /// What to build each Multiplier for.
    Target target() const { return {device_, context_, queue_}; }

    /// Uploads `a` and `b`, multiplies them, and reads the product back.
    std::vector<float> multiply(Multiplier& multiplier, const std::vector<float>& a,
                                const std::vector<float>& b);

    /// Checks `multiplier`, then times it.
    Result run(Multiplier& multiplier);

private:
    double time_once(Multiplier& multiplier);

    Sizes sizes_;
    Problem whole_;
    Problem fractions_;
    cl::Device device_;
    cl::Context context_;
    cl::CommandQueue queue_;
    cl::Buffer a_;
    cl::Buffer b_;
    cl::Buffer c_;
    double last_ms_ = 0;
};

}  // namespace fast_matmul
