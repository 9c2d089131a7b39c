#include "adaptive_mandelbrot.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>

#include "device_queue.hpp"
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

/// What an adaptive drawing keeps on the device.
struct Canvas {
    Buffer roots, counts, cells, tally;
    Buffer list,
        other_list;  // A level reads its blocks from one, and writes the next to the other.
};

cl::Program build(const cl::Context& context, const std::vector<steps::KernelFile>& files,
                  const std::filesystem::path& kernel_dir, const std::string& language = "") {
    return steps::build_program(context, files, kernel_dir,
                                fmt::format("-DFRACTION_BITS={} -DSPLIT={} -DLEAF={} {}",
                                            fraction_bits, split, leaf_size, language));
}

std::vector<cl_ushort> read(const cl::CommandQueue& queue, const Buffer& buffer) {
    auto values = steps::poisoned<cl_ushort>(buffer.getInfo<CL_MEM_SIZE>() / sizeof(cl_ushort));
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, steps::size_in_bytes(values), values.data());
    return values;
}

/// Warms up, then gives the median of five runs, or one run if that is slow. `draw` must wait.
Effort measure(const cl::CommandQueue& queue, const std::vector<Buffer>& outputs,
               const std::function<Effort()>& draw) {
    const auto run = [&] {
        for (const Buffer& output : outputs) {
            steps::poison(queue, output);
        }
        queue.finish();
        Effort effort;
        const double wall_ms = steps::wall_ms([&] { effort = draw(); });
        effort.wall_ms = wall_ms;
        return effort;
    };
    run();
    std::vector<Effort> runs{run()};
    while (runs.size() < 5 && runs.front().wall_ms < 100) {
        runs.push_back(run());
    }
    std::sort(runs.begin(), runs.end(),
              [](const Effort& a, const Effort& b) { return a.wall_ms < b.wall_ms; });
    return runs[runs.size() / 2];
}

// [begin family]
/// A parent's END comes when its own work-items are done, and COMPLETE when its children are too.
double family_ms(const cl::Event& parent) {
    cl_ulong complete_ns = parent.getProfilingInfo<CL_PROFILING_COMMAND_END>();
#ifdef CL_VERSION_3_0
    parent.getProfilingInfo(CL_PROFILING_COMMAND_COMPLETE, &complete_ns);
#endif
    const cl_ulong start_ns = parent.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    return static_cast<double>(complete_ns - start_ns) / 1e6;
}
// [end family]

// [begin levels]
/// Launches the roots, and then whatever blocks each launch leaves over. In device mode the first
/// launch is `all_levels`, which leaves none unless the device queue was full.
Effort draw_levels(cl::CommandQueue& queue, const cl::Program& program, Mode mode,
                   const Scene& scene, Canvas canvas, std::size_t group) {
    Effort effort;
    std::size_t waiting = canvas.roots.getInfo<CL_MEM_SIZE>() / sizeof(Block);
    for (int size = root_size; size >= leaf_size && waiting > 0; size /= split) {
        const Buffer& blocks = size == root_size ? canvas.roots : canvas.other_list;
        const bool family = mode == Mode::device && size == root_size;
        BlockKernel kernel{program, family ? "all_levels" : "one_level"};
        queue.enqueueFillBuffer(canvas.tally, cl_uint{0}, 0, sizeof(Tally));
        const cl::Event done =
            kernel(cl::EnqueueArgs{queue, cl::NDRange{waiting * group}, cl::NDRange{group}}, scene,
                   blocks, canvas.counts, canvas.cells, canvas.list, canvas.tally);

        // The trip to the host that device enqueue saves: only the device knows the next range.
        Tally tally;
        queue.enqueueReadBuffer(canvas.tally, CL_TRUE, 0, sizeof tally, &tally);
        waiting = tally.waiting;
        std::swap(canvas.list, canvas.other_list);

        effort.kernel_ms += family ? family_ms(done) : steps::event_ms(done);
        effort.launches += 1;
        effort.enqueued += tally.enqueued;
        effort.refused += tally.refused;
    }
    return effort;
}
// [end levels]

}  // namespace

std::vector<std::uint64_t> buffer_bytes(const Scene& scene) {
    const std::uint64_t list = scene.cells() * sizeof(Block);
    return {scene.pixels() * sizeof(cl_ushort), scene.cells() * sizeof(cl_ushort), list, list};
}

Result draw_per_pixel(const cl::Device& device, const Scene& scene,
                      const std::filesystem::path& kernel_dir) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    cl::KernelFunctor<Scene, Buffer> kernel{build(context, {kernels::per_pixel}, kernel_dir),
                                            "per_pixel"};
    const Buffer counts{context, CL_MEM_WRITE_ONLY, scene.pixels() * sizeof(cl_ushort)};

    // Neighbours have like counts, so in a square group few work-items wait for a slow one.
    const std::size_t items = steps::group_size(kernel.getKernel(), device, 64);
    const std::size_t down =
        std::min({items, std::size_t{8}, device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(1)});
    const std::size_t across = items / down;
    const cl::NDRange range{steps::round_up(scene.width, across),
                            steps::round_up(scene.height, down)};
    const Effort effort = measure(queue, {counts}, [&] {
        const cl::Event done =
            kernel(cl::EnqueueArgs{queue, range, cl::NDRange{across, down}}, scene, counts);
        return Effort{.kernel_ms = steps::event_ms(done), .launches = 1};
    });
    return {{.counts = read(queue, counts)}, effort};
}

Result draw_adaptive(const cl::Device& device, Mode mode, const Scene& scene,
                     const std::filesystem::path& kernel_dir) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    std::vector<steps::KernelFile> files{kernels::per_pixel, kernels::block, kernels::levels};
    std::string language;
    if (mode == Mode::device) {
        files.push_back(kernels::enqueue);
        language = device_enqueue::language_option(steps::device_version(device));
    }
    const cl::Program program = build(context, files, kernel_dir, language);
    std::size_t group = steps::group_size({program, "one_level"}, device, 64);
    cl::CommandQueue device_queue;
    if (mode == Mode::device) {
        device_queue = device_enqueue::make_device_queue(context, device);
        group = steps::group_size({program, "all_levels"}, device, group);
    }

    // Waiting blocks never overlap and each covers a cell, so a list with room for one block in
    // each cell cannot overflow.
    std::vector<Block> roots = root_blocks(scene);
    const Canvas canvas{
        .roots = {context, CL_MEM_COPY_HOST_PTR, steps::size_in_bytes(roots), roots.data()},
        .counts = {context, CL_MEM_WRITE_ONLY, scene.pixels() * sizeof(cl_ushort)},
        .cells = {context, CL_MEM_WRITE_ONLY, scene.cells() * sizeof(cl_ushort)},
        .tally = {context, CL_MEM_READ_WRITE, sizeof(Tally)},
        .list = {context, CL_MEM_READ_WRITE, scene.cells() * sizeof(Block)},
        .other_list = {context, CL_MEM_READ_WRITE, scene.cells() * sizeof(Block)}};
    const Effort effort = measure(queue, {canvas.counts, canvas.cells}, [&] {
        return draw_levels(queue, program, mode, scene, canvas, group);
    });
    return {{read(queue, canvas.counts), read(queue, canvas.cells)}, effort};
}

}  // namespace adaptive_mandelbrot
