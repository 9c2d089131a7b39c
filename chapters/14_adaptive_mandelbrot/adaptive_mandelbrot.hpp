#pragma once

#include <functional>

#include <steps/lab.hpp>

#include "06_device_enqueue/device_queue.hpp"
#include "scene.hpp"

namespace adaptive_mandelbrot {

using device_enqueue::Mode;

/// What one drawing took.
struct Effort {
    double kernel_ms = 0;      ///< By events, children included.
    double wall_ms = 0;        ///< By the wall clock, including the waits between launches.
    std::size_t launches = 0;  ///< Kernels that the host enqueued.
    std::size_t enqueued = 0;  ///< Kernels that the device enqueued.
    std::size_t refused = 0;   ///< Enqueues that the device refused. The host ran those blocks.
};

/// The size of each large buffer of a Canvas, for steps::require_room().
std::vector<std::uint64_t> buffer_bytes(const Scene& scene);

/// The buffers for one scene, which can be drawn any number of times.
class Canvas {
public:
    Canvas(const steps::Lab& lab, const Scene& scene);

    /// Computes every pixel, and leaves the cells as poison.
    Effort draw_per_pixel();

    /// Fills each block whose border has one count, and splits the others. The host launches the
    /// parts, one level at a time.
    Effort draw_by_levels();

    /// Makes the same drawing, but a block that splits launches its own parts.
    Effort draw_by_device_enqueue();

    /// The latest drawing.
    Drawing download() const;

private:
    /// Laid out like the kernels' Tally.
    struct Tally {
        cl_uint waiting = 0;
        cl_uint enqueued = 0;
        cl_uint refused = 0;
    };

    /// A finished launch, and what its kernel counted.
    struct Launch {
        cl::Event done;
        Tally tally;
    };

    Effort draw_afresh(const std::function<Effort()>& draw) const;
    Launch launch_blocks(const cl::Kernel& kernel, std::size_t group, const cl::Buffer& blocks,
                         std::size_t count);
    Effort run_levels(const cl::Kernel& one_level, std::size_t group, cl::Buffer blocks,
                      std::size_t count);

    steps::Lab lab_;
    Scene scene_;
    cl::CommandQueue device_queue_;  // Made on first use.
    cl::Buffer roots_;
    std::size_t root_count_;
    cl::Buffer counts_, cells_, tally_;
    cl::Buffer current_list_, next_list_;  // A level reads the first, and writes the second.
};

}  // namespace adaptive_mandelbrot
