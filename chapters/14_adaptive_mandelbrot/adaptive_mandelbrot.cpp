#include "adaptive_mandelbrot.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <steps/timing.hpp>

#include "embedded_kernels.hpp"

namespace adaptive_mandelbrot {
namespace {

using cl::Buffer;
using BlockKernel = cl::KernelFunctor<Scene, Buffer, Buffer, Buffer, Buffer, Buffer>;

/// Laid out like the kernels' Tally.
struct Tally {
    cl_uint waiting = 0;
    cl_uint enqueued = 0;
    cl_uint refused = 0;
};

std::string build_options() {
    return fmt::format("-D FRACTION_BITS={} -D SPLIT={} -D LEAF={} ", fraction_bits, split,
                       leaf_size);
}

/// A parent's END comes when its own work-items are done, and COMPLETE when its children are too.
double family_ms(const cl::Event& parent) {
    cl_ulong complete_ns = parent.getProfilingInfo<CL_PROFILING_COMMAND_END>();
#ifdef CL_VERSION_3_0
    parent.getProfilingInfo(CL_PROFILING_COMMAND_COMPLETE, &complete_ns);
#endif
    const cl_ulong start_ns = parent.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    return static_cast<double>(complete_ns - start_ns) / 1e6;
}

}  // namespace

std::vector<std::uint64_t> buffer_bytes(const Scene& scene) {
    const std::uint64_t list = scene.cells() * sizeof(Block);
    return {scene.pixels() * sizeof(cl_ushort), scene.cells() * sizeof(cl_ushort), list, list};
}

// Waiting blocks never overlap and each covers a cell, so a list with room for one block in each
// cell cannot overflow.
Canvas::Canvas(const steps::Lab& lab, const Scene& scene)
    : lab_{lab},
      scene_{scene},
      roots_{lab.upload(root_blocks(scene), "roots")},
      counts_{lab.allocate<cl_ushort>(scene.pixels(), "counts")},
      cells_{lab.allocate<cl_ushort>(scene.cells(), "cells")},
      tally_{lab.allocate<Tally>(1, "tally")},
      list_{lab.allocate<Block>(scene.cells(), "list of blocks")},
      other_list_{lab.allocate<Block>(scene.cells(), "list of blocks")} {}

Effort Canvas::draw_per_pixel() {
    cl::KernelFunctor<Scene, Buffer> kernel{lab_.build({kernels::per_pixel}, build_options()),
                                            "per_pixel"};

    // Neighbours have similar counts, so in a square group few lanes wait for a slow one.
    const std::size_t items = steps::group_size(kernel.getKernel(), lab_.device, 64);
    const std::size_t down = std::min(
        {items, std::size_t{8}, lab_.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(1)});
    const std::size_t across = items / down;
    const cl::NDRange range{steps::round_up(scene_.width, across),
                            steps::round_up(scene_.height, down)};
    return draw_afresh([&] {
        const cl::Event done =
            kernel(cl::EnqueueArgs{lab_.queue, range, cl::NDRange{across, down}}, scene_, counts_);
        return Effort{.kernel_ms = steps::event_ms(done), .launches = 1};
    });
}

Effort Canvas::draw_adaptive(Mode mode) {
    std::vector<steps::KernelFile> files{kernels::per_pixel, kernels::block, kernels::levels};
    std::string options = build_options();
    if (mode == Mode::device) {
        files.push_back(kernels::enqueue);
        options += device_enqueue::language_option(steps::device_version(lab_.device));
    }
    const cl::Program program = lab_.build(files, options);
    std::size_t group = steps::group_size({program, "one_level"}, lab_.device, 64);
    if (mode == Mode::device) {
        group = steps::group_size({program, "all_levels"}, lab_.device, group);
        if (device_queue_.get() == nullptr) {
            device_queue_ = device_enqueue::make_device_queue(lab_.context, lab_.device);
        }
    }
    return draw_afresh([&] { return draw_levels(program, mode, group); });
}

Drawing Canvas::download() const {
    return {lab_.download<cl_ushort>(counts_), lab_.download<cl_ushort>(cells_)};
}

/// Poisons the outputs, then times `draw`, which must wait, by the wall clock.
Effort Canvas::draw_afresh(const std::function<Effort()>& draw) const {
    steps::poison(lab_.queue, counts_);
    steps::poison(lab_.queue, cells_);
    lab_.queue.finish();
    Effort effort;
    const double wall_ms = steps::wall_ms([&] { effort = draw(); });
    effort.wall_ms = wall_ms;
    return effort;
}

// [begin levels]
/// Launches the roots, and then whatever blocks each launch leaves over. In device mode the first
/// launch is `all_levels`, which leaves none unless the device queue was full.
Effort Canvas::draw_levels(const cl::Program& program, Mode mode, std::size_t group) {
    Effort effort;
    std::size_t waiting = roots_.getInfo<CL_MEM_SIZE>() / sizeof(Block);
    for (int size = root_size; size >= leaf_size && waiting > 0; size /= split) {
        const Buffer& blocks = size == root_size ? roots_ : other_list_;
        const bool family = mode == Mode::device && size == root_size;
        BlockKernel kernel{program, family ? "all_levels" : "one_level"};
        lab_.queue.enqueueFillBuffer(tally_, cl_uint{0}, 0, sizeof(Tally));
        const cl::Event done =
            kernel(cl::EnqueueArgs{lab_.queue, cl::NDRange{waiting * group}, cl::NDRange{group}},
                   scene_, blocks, counts_, cells_, list_, tally_);

        // The trip to the host that device enqueue saves: only the device knows the next range.
        Tally tally;
        lab_.queue.enqueueReadBuffer(tally_, CL_TRUE, 0, sizeof tally, &tally);
        waiting = tally.waiting;
        std::swap(list_, other_list_);

        effort.kernel_ms += family ? family_ms(done) : steps::event_ms(done);
        effort.launches += 1;
        effort.enqueued += tally.enqueued;
        effort.refused += tally.refused;
    }
    return effort;
}
// [end levels]

}  // namespace adaptive_mandelbrot
