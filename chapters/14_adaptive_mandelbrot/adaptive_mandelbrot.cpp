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

// The blocks in a list never overlap, and each covers at least one cell. So a list with room for
// one block for each cell cannot overflow.
Canvas::Canvas(const steps::Lab& lab, const Scene& scene)
    : lab_{lab},
      scene_{scene},
      roots_{lab.upload(root_blocks(scene), "roots")},
      root_count_{root_blocks(scene).size()},
      counts_{lab.allocate<cl_ushort>(scene.pixels(), "counts")},
      cells_{lab.allocate<cl_ushort>(scene.cells(), "cells")},
      tally_{lab.allocate<Tally>(1, "tally")},
      current_list_{lab.allocate<Block>(scene.cells(), "list of blocks")},
      next_list_{lab.allocate<Block>(scene.cells(), "list of blocks")} {}

Effort Canvas::draw_per_pixel() {
    cl::KernelFunctor<Scene, Buffer> kernel{lab_.build({kernels::per_pixel}, build_options()),
                                            "per_pixel"};

    // Nearby pixels have similar counts, so in a square group few lanes wait for a slow lane.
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

Effort Canvas::draw_by_levels() {
    const cl::Program program =
        lab_.build({kernels::per_pixel, kernels::block, kernels::levels}, build_options());
    const cl::Kernel one_level{program, "one_level"};
    const std::size_t group = steps::group_size(one_level, lab_.device, 64);
    return draw_afresh([&] { return run_levels(one_level, group, roots_, root_count_); });
}

Effort Canvas::draw_by_device_enqueue() {
    const cl::Program program = lab_.build(
        {kernels::per_pixel, kernels::block, kernels::levels, kernels::enqueue},
        build_options() + device_enqueue::language_option(steps::device_version(lab_.device)));
    const cl::Kernel one_level{program, "one_level"};
    const cl::Kernel all_levels{program, "all_levels"};
    const std::size_t group =
        steps::group_size(all_levels, lab_.device, steps::group_size(one_level, lab_.device, 64));
    if (device_queue_.get() == nullptr) {
        device_queue_ = device_enqueue::make_device_queue(lab_.context, lab_.device);
    }
    return draw_afresh([&] {
        const auto [done, tally] = launch_blocks(all_levels, group, roots_, root_count_);

        // The list is empty, unless the device queue was full and refused some children.
        Effort effort = run_levels(one_level, group, current_list_, tally.waiting);
        effort.kernel_ms += family_ms(done);
        effort.launches += 1;
        effort.enqueued = tally.enqueued;
        effort.refused = tally.refused;
        return effort;
    });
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
/// Runs one work-group for each of `count` blocks. The parts to do next end up in `current_list_`.
Canvas::Launch Canvas::launch_blocks(const cl::Kernel& kernel, std::size_t group,
                                     const Buffer& blocks, std::size_t count) {
    Launch launch;
    lab_.queue.enqueueFillBuffer(tally_, cl_uint{0}, 0, sizeof(Tally));
    const cl::EnqueueArgs range{lab_.queue, cl::NDRange{count * group}, cl::NDRange{group}};
    launch.done = BlockKernel{kernel}(range, scene_, blocks, counts_, cells_, next_list_, tally_);

    // The host must wait here, because only the device knows how many blocks come next.
    lab_.queue.enqueueReadBuffer(tally_, CL_TRUE, 0, sizeof(Tally), &launch.tally);
    std::swap(current_list_, next_list_);
    return launch;
}

/// Launches `count` blocks, then their parts, and so on, until no block is left.
Effort Canvas::run_levels(const cl::Kernel& one_level, std::size_t group, Buffer blocks,
                          std::size_t count) {
    Effort effort;
    for (int size = root_size; size >= leaf_size && count > 0; size /= split) {
        const auto [done, tally] = launch_blocks(one_level, group, blocks, count);
        blocks = current_list_;
        count = tally.waiting;
        effort.kernel_ms += steps::event_ms(done);
        effort.launches += 1;
    }
    return effort;
}
// [end levels]

}  // namespace adaptive_mandelbrot
