#include "transpose.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/transpose.hpp>

#include "embedded_kernels.hpp"
#include "internal/arrays.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"

namespace inside_a_gpu::tuned {
namespace {

using steps::divide_up;

constexpr std::size_t gpu_group = 256;
constexpr std::size_t gpu_tile_height = 64;
constexpr std::size_t gpu_tile_width = 64;
constexpr std::size_t gpu_thin_elements = 2048;  // What one group takes of a thin matrix.
constexpr std::size_t gpu_thin_side = 32;        // The longest side that counts as thin.
constexpr std::size_t sector = 8;                // In elements.

constexpr std::size_t cpu_block = 8;
constexpr std::size_t cache_line = 16;        // In elements.
constexpr std::size_t cpu_part_height = 384;  // A cache line of each row fits in the first cache.

/// With many parts, a core that starts late or is interrupted leaves its work to the others.
constexpr std::size_t cpu_parts_for_a_core = 16;

/// `wanted`, or fewer if a part of `side` would then be shorter than a cache line.
std::size_t parts_along(std::size_t side, std::size_t wanted) {
    return std::max<std::size_t>(1, std::min(wanted, side / cache_line));
}

cl::Program build_tiles(const steps::Lab& lab, std::size_t shift) {
    return lab.build({kernels::gpu_tiles},
                     fmt::format("-D HEIGHT={} -D WIDTH={} -D WARPS={} -D SHIFT={}",
                                 gpu_tile_height, gpu_tile_width, gpu_group / 32, shift));
}

cl::Program build_thin(const steps::Lab& lab) {
    return lab.build({kernels::gpu_thin},
                     fmt::format("-D GROUP={} -D ELEMENTS={}", gpu_group, gpu_thin_elements));
}

template <class... More>
cl::Event launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const cl::NDRange& range,
                 const cl::NDRange& group, const Job& job, More... more) {
    return steps::launch(queue, kernel, range, group, job.in, job.out,
                         static_cast<cl_uint>(job.rows), static_cast<cl_uint>(job.cols), more...);
}

/// What a lab keeps between calls: the one set of kernels that suits its device.
struct Kept {
    std::optional<ForGpu> gpu;
    std::optional<ForCpu> cpu;

    explicit Kept(const steps::Lab& lab)
        : gpu{steps::is_gpu(lab.device) ? ForGpu::build(lab) : std::nullopt} {
        if (!gpu) {
            cpu.emplace(lab);
        }
    }
};

}  // namespace

ForGpu::ForGpu(const steps::Lab& lab)
    : tiles_{build_tiles(lab, 0), "gpu_tiles"},
      shifted_tiles_{build_tiles(lab, sector), "gpu_tiles"},
      few_rows_{build_thin(lab), "gpu_few_rows"},
      few_cols_{build_thin(lab), "gpu_few_cols"} {}

std::optional<ForGpu> ForGpu::build(const steps::Lab& lab) {
    constexpr std::size_t tile_bytes =
        (sector + gpu_tile_height) * (gpu_tile_width + 1) * sizeof(cl_uint);
    if (steps::group_size(lab.device, gpu_group) < gpu_group ||
        lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() < tile_bytes) {
        return std::nullopt;
    }
    ForGpu gpu{lab};
    for (const auto* kernel : {&gpu.tiles_, &gpu.shifted_tiles_, &gpu.few_rows_, &gpu.few_cols_}) {
        if (!steps::kernel_fits(*kernel, lab.device, gpu_group)) {
            return std::nullopt;
        }
    }
    return gpu;
}

cl::Event ForGpu::enqueue(const cl::CommandQueue& queue, const Job& job) {
    const cl::NDRange group{gpu_group};
    const auto [short_side, long_side] = std::minmax(job.rows, job.cols);
    if (short_side <= gpu_thin_side) {
        const std::size_t span = gpu_thin_elements / 32 / short_side * 32;
        return launch(queue, job.cols <= job.rows ? few_cols_ : few_rows_,
                      cl::NDRange{divide_up(long_side, span) * gpu_group}, group, job);
    }
    const bool is_shifted = job.rows % sector != 0;
    const std::size_t down = divide_up(job.rows + (is_shifted ? sector - 1 : 0), gpu_tile_height);
    const std::size_t across = divide_up(job.cols, gpu_tile_width);
    return launch(queue, is_shifted ? shifted_tiles_ : tiles_,
                  cl::NDRange{down * across * gpu_group}, group, job, static_cast<cl_uint>(down));
}

ForCpu::ForCpu(const steps::Lab& lab)
    : cores_{lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()},
      blocks_{lab.build({kernels::cpu_blocks}), "cpu_blocks"},
      few_rows_{lab.build({kernels::cpu_thin}), "cpu_few_rows"},
      few_cols_{lab.build({kernels::cpu_thin}), "cpu_few_cols"} {}

cl::Event ForCpu::enqueue(const cl::CommandQueue& queue, Job job) {
    if (job.rows == 1) {  // In memory, one row is the same as one column.
        std::swap(job.rows, job.cols);
    }
    const std::size_t parts = cpu_parts_for_a_core * cores_;
    if (job.rows < cpu_block || job.cols < cache_line) {
        const bool has_few_cols = job.cols < 4 || job.rows >= cache_line;
        const cl::NDRange range{parts_along(has_few_cols ? job.rows : job.cols, parts)};
        return launch(queue, has_few_cols ? few_cols_ : few_rows_, range, cl::NDRange{1}, job);
    }
    const std::size_t least_down = divide_up(job.rows, cpu_part_height);
    const std::size_t across = parts_along(job.cols, divide_up(parts, least_down));
    const std::size_t down = parts_along(job.rows, std::max(least_down, parts / across / 2));
    return launch(queue, blocks_, cl::NDRange{across, down}, cl::NDRange{1, 1}, job);
}

}  // namespace inside_a_gpu::tuned

void steps::transpose(const Lab& lab, const cl::Buffer& input, const cl::Buffer& output,
                      std::size_t rows, std::size_t cols) {
    const std::size_t count = rows == 0 || cols == 0 ? 0 : element_count(rows, cols);
    require_array(lab, input, count, sizeof(cl_uint), "input");
    require_array(lab, output, count, sizeof(cl_uint), "output");
    require_apart(input, output, "input", "output");
    if (count == 0) {
        return;
    }
    const Untimed untimed;
    Scratch scratch{lab};
    auto& kept = scratch.kept<inside_a_gpu::tuned::Kept>();
    if (kept.gpu) {
        kept.gpu->enqueue(lab.queue, {input, output, rows, cols});
    } else if (kept.cpu) {
        kept.cpu->enqueue(lab.queue, {input, output, rows, cols});
    }
}
