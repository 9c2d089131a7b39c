#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "mode.hpp"
#include "scene.hpp"

namespace adaptive_mandelbrot {

using device_enqueue::Mode;

/// What one drawing took.
struct Effort {
    double kernel_ms = 0;      ///< By events, children included.
    double wall_ms = 0;        ///< By the wall clock, so also the host's trips between launches.
    std::size_t launches = 0;  ///< Kernels that the host enqueued.
    std::size_t enqueued = 0;  ///< Kernels that the device enqueued.
    std::size_t refused = 0;   ///< Enqueues that the device refused, whose blocks the host took on.
};

/// A drawing, and the effort of the run with the median time, after one run to warm up.
struct Result {
    Drawing drawing;
    Effort effort;
};

/// The size of each buffer that draw_adaptive() makes, for steps::require_room().
std::vector<std::uint64_t> buffer_bytes(const Scene& scene);

/// Computes every pixel. The drawing has no cells.
/// Kernels come from `kernel_dir`, or from the program itself if it is empty.
Result draw_per_pixel(const cl::Device& device, const Scene& scene,
                      const std::filesystem::path& kernel_dir = {});

/// Fills each block whose border has one count, and splits the others. `mode` says who launches
/// the parts; the drawing is the same either way.
Result draw_adaptive(const cl::Device& device, Mode mode, const Scene& scene,
                     const std::filesystem::path& kernel_dir = {});

}  // namespace adaptive_mandelbrot
