#pragma once

#include "ladder.hpp"

namespace fast_matmul {

/// The shapes that `rung` uses without a search, best first.
std::vector<Shape> preferred_shapes(const Rung& rung, const cl::Device& device, const Sizes& sizes);

/// The shapes that `--tune` tries: the preferred one first, then the others that fit the device.
std::vector<Shape> shapes_to_try(const Rung& rung, const cl::Device& device, const Sizes& sizes);

/// The bytes of each buffer that a product needs: A, B, C, and any copies and scratch.
/// Throws steps::InputError if one has too many elements.
std::vector<std::uint64_t> buffer_bytes(const Rung& rung, const cl::Device& device,
                                        const Sizes& sizes);

/// One rung, built and ready to multiply matrices of one size.
class Multiplier {
public:
    /// Builds `rung` with the first of `shapes` that the device can run, or by default of the
    /// preferred ones. Throws steps::Unsupported, naming what it needs, if none will do.
    Multiplier(const steps::Lab& lab, const Rung& rung, const Sizes& sizes,
               std::vector<Shape> shapes = {});

    /// Enqueues c = a * b, and returns an event for each kernel, in order. They may be null
    /// if the queue records no event times.
    std::vector<cl::Event> enqueue(const cl::Buffer& a, const cl::Buffer& b,
                                   const cl::Buffer& c) const;

    /// The shape that it was built with.
    const Shape& shape() const { return shape_; }

private:
    bool build(const Rung& rung, const Shape& shape);

    steps::Lab lab_;
    Sizes sizes_;
    Shape shape_;
    Plan plan_;
    cl::Program program_;
    cl::Buffer a_copy_;
    cl::Buffer b_copy_;
    Launch launch_;  // Empty unless the rung launches its own kernels.
};

/// The last of `rungs` that the device can run. Throws steps::Unsupported if there is none.
Multiplier highest_that_runs(const steps::Lab& lab, std::vector<Rung> rungs, const Sizes& sizes);

}  // namespace fast_matmul
