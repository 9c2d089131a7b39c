#pragma once

#include <steps/lab.hpp>

#include "06_device_enqueue/device_queue.hpp"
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

/// The size of each large buffer of a Canvas, for steps::require_room().
std::vector<std::uint64_t> buffer_bytes(const Scene& scene);

/// The buffers for one scene, which can be drawn any number of times.
class Canvas {
public:
    Canvas(const steps::Lab& lab, const Scene& scene);

    /// Computes every pixel, and leaves the cells as poison.
    Effort draw_per_pixel();

    /// Fills each block whose border has one count, and splits the others. `mode` says who
    /// launches the parts; the drawing is the same either way.
    Effort draw_adaptive(Mode mode);

    /// The latest drawing.
    Drawing download() const;

private:
    Effort draw_afresh(const std::function<Effort()>& draw) const;
    Effort draw_levels(const cl::Program& program, Mode mode, std::size_t group);

    steps::Lab lab_;
    Scene scene_;
    cl::CommandQueue device_queue_;  // Made on first use.
    cl::Buffer roots_, counts_, cells_, tally_;
    cl::Buffer list_, other_list_;  // A level reads its blocks from one, and writes to the other.
};

}  // namespace adaptive_mandelbrot
