// Three small experiments beside the transpose: latency, divergence, and the layout of structs.
#pragma once

#include <steps/lab.hpp>
#include <steps/random.hpp>

namespace inside_a_gpu {

/// Links that lead through all of `count` elements in a random order, and back to the first.
std::vector<cl_uint> random_cycle(steps::Random& random, std::size_t count);

/// Enqueues `items` work-items, a power of two. Number `i` follows `links` links from element `i`,
/// and leaves where it ends in `ends[i]`.
cl::Event follow(const steps::Lab& lab, const cl::Buffer& next, const cl::Buffer& ends,
                 std::size_t items, std::size_t links);

/// The same, by plain loops.
std::vector<cl_uint> follow_on_cpu(const std::vector<cl_uint>& next, std::size_t items,
                                   std::size_t links);

/// Enqueues the kernel `mixed` or `sorted`. Both give the same result.
cl::Event scramble(const steps::Lab& lab, const std::string& name, const cl::Buffer& in,
                   const cl::Buffer& out, std::size_t count);

/// The same, by plain loops.
std::vector<cl_uint> scramble_on_cpu(std::vector<cl_uint> values);

/// Laid out like the kernels' Particle.
struct Particle {
    cl_float position[3];
    cl_float velocity[3];
    cl_float charge;
    cl_float mass;
};

/// Enqueues the kernel `structs` on particles, or `arrays` on masses. A weight is 9.75 * mass.
cl::Event weigh(const steps::Lab& lab, const std::string& name, const cl::Buffer& in,
                const cl::Buffer& weights, std::size_t count);

}  // namespace inside_a_gpu
