#include "histogram.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>
#include <steps/device.hpp>
#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace histogram {
namespace {

constexpr Rung global{"global", kernels::global, 256, 1, 1};
constexpr Rung local{"local", kernels::local, 256, 64, 1};
constexpr Rung wide{"wide", kernels::wide, 256, 256, 32, 6};
constexpr Rung solo{"solo", kernels::solo, 1, 262'144, 8};

/// One copy takes 1 KiB, which even the smallest device has.
std::size_t copies_that_fit(const cl::Device& device, std::size_t wanted) {
    const cl_ulong room = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / bins_bytes;
    return std::bit_floor(static_cast<std::size_t>(std::clamp<cl_ulong>(room, 1, wanted)));
}

cl::Kernel build_kernel(const cl::CommandQueue& queue, const Rung& rung, std::size_t copies,
                        const std::filesystem::path& kernel_dir) {
    const cl::Program program =
        steps::build_program(queue.getInfo<CL_QUEUE_CONTEXT>(), {rung.file}, kernel_dir,
                             fmt::format("-DPER_ITEM={} -DCOPIES={}", rung.per_item, copies));
    return {program, fmt::format("count_{}", rung.name).c_str()};
}

}  // namespace

std::vector<Rung> rungs() {
    return {global, local, wide, solo};
}

Rung best_rung(const cl::Device& device) {
    return steps::is_gpu(device) ? wide : solo;
}

Counter::Counter(const cl::CommandQueue& queue, const Rung& rung,
                 const std::filesystem::path& kernel_dir)
    : queue_{queue},
      copies_{copies_that_fit(queue.getInfo<CL_QUEUE_DEVICE>(), rung.copies)},
      kernel_{build_kernel(queue, rung, copies_, kernel_dir)},
      group_{steps::group_size(kernel_.getKernel(), queue.getInfo<CL_QUEUE_DEVICE>(), rung.group)},
      tile_{group_ * rung.per_item},
      most_groups_{
          rung.groups_per_unit == 0
              ? steps::max_elements
              : rung.groups_per_unit *
                    queue.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()} {}

// [begin launch]
std::vector<cl::Event> Counter::enqueue(const cl::Buffer& bytes, const cl::Buffer& bins) {
    // The kernels only ever add, so the bins must start at zero, on every run.
    cl::Event cleared;
    queue_.enqueueFillBuffer(bins, cl_uint{0}, 0, bins_bytes, nullptr, &cleared);

    const std::size_t count = steps::element_count(bytes.getInfo<CL_MEM_SIZE>(), 1);
    const std::size_t groups = std::min(steps::divide_up(count, tile_), most_groups_);
    const cl::EnqueueArgs launch{queue_, cl::NDRange{groups * group_}, cl::NDRange{group_}};
    return {cleared, kernel_(launch, bytes, static_cast<cl_uint>(count), bins,
                             cl::Local(copies_ * bins_bytes))};
}
// [end launch]

std::vector<cl_uint> Counter::count(const cl::Buffer& bytes) {
    const cl::Buffer bins{queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bins_bytes};
    steps::poison(queue_, bins);
    enqueue(bytes, bins);
    auto counts = steps::poisoned<cl_uint>(bin_count);
    queue_.enqueueReadBuffer(bins, CL_TRUE, 0, bins_bytes, counts.data());
    return counts;
}

// [begin serial]
std::vector<cl_uint> count_on_cpu(const std::vector<cl_uchar>& bytes) {
    std::vector<cl_uint> bins(bin_count);
    for (const cl_uchar byte : bytes) {
        ++bins[byte];
    }
    return bins;
}
// [end serial]

}  // namespace histogram
