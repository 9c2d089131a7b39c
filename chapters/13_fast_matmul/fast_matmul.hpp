// Choosing a shape that fits the device, and building a rung with it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ladder.hpp"

namespace fast_matmul {

/// The shapes that `rung` uses without a search, best first.
std::vector<Shape> preferred_shapes(const Rung& rung, const cl::Device& device, const Task& task);

/// The shapes that `--tune` tries: the preferred one first, then the others that fit the device.
std::vector<Shape> shapes_to_try(const Rung& rung, const cl::Device& device, const Task& task);

/// The bytes of each buffer that a product needs: A, B, C, and the rung's temporary buffers.
/// Throws steps::InputError if one has too many elements.
std::vector<std::uint64_t> buffer_bytes(const Rung& rung, const cl::Device& device,
                                        const Task& task);

/// The kernels that have been built so far, by the rung's name and the build options.
using KernelCache = std::map<std::string, std::shared_ptr<Kernels>>;

/// A rung, with a shape that fits the device and the kernels for that shape.
struct Plan {
    Events (*launch)(const Job&) = nullptr;
    Shape shape;
    std::shared_ptr<Kernels> kernels;

    /// Enqueues the product. The task may differ from the planned one only in alpha and beta, and
    /// only if both tasks are scaled.
    Events enqueue(const steps::Lab& lab, const Task& task, const cl::Buffer& a,
                   const cl::Buffer& b, const cl::Buffer& c, Temporary temporary) const;
};

/// Builds `rung` with the first of `shapes` that the device can run, or by default of the preferred
/// ones. Throws steps::Unsupported, naming what it needs, if none will do.
Plan make_plan(const steps::Lab& lab, KernelCache& cache, const Rung& rung, const Task& task,
               std::vector<Shape> shapes = {});

/// The same for the last of `rungs` that the device can run.
Plan plan_highest(const steps::Lab& lab, KernelCache& cache, std::vector<Rung> rungs,
                  const Task& task);

/// One rung, built and ready for one task. It keeps its temporary buffers.
class Multiplier {
public:
    /// Throws steps::Unsupported as make_plan() does.
    Multiplier(const steps::Lab& lab, const Rung& rung, const Task& task,
               std::vector<Shape> shapes = {});

    /// Takes the last of `rungs` that the device can run.
    Multiplier(const steps::Lab& lab, std::vector<Rung> rungs, const Task& task);

    /// Enqueues c = a * b, with the task's options.
    Events enqueue(const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c) const;

    const Plan& plan() const { return plan_; }

private:
    steps::Lab lab_;
    Task task_;
    KernelCache cache_;
    Plan plan_;
    mutable std::map<std::string, cl::Buffer> temporaries_;  // By name.
};

}  // namespace fast_matmul
