#include "histogram.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>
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

std::size_t most_groups(const cl::Device& device, const Rung& rung) {
    const std::size_t units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    return rung.groups_per_unit == 0 ? steps::max_elements : rung.groups_per_unit * units;
}

cl::Kernel build_kernel(const Lab& lab, const Rung& rung, std::size_t copies) {
    const cl::Program program =
        steps::build_program(lab.context, {rung.file}, lab.kernel_dir,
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

Counter::Counter(const Lab& lab, const Rung& rung)
    : lab_{lab},
      copies_{copies_that_fit(lab.device, rung.copies)},
      kernel_{build_kernel(lab, rung, copies_)},
      group_{steps::group_size(kernel_.getKernel(), lab.device, rung.group)},
      tile_{group_ * rung.per_item},
      most_groups_{most_groups(lab.device, rung)} {}

// [begin launch]
std::vector<cl::Event> Counter::enqueue(const cl::Buffer& bytes, const cl::Buffer& bins) {
    // The kernels only ever add, so the bins must start at zero, on every run.
    cl::Event cleared;
    lab_.queue.enqueueFillBuffer(bins, cl_uint{0}, 0, bins_bytes, nullptr, &cleared);

    const std::size_t count = steps::element_count(bytes.getInfo<CL_MEM_SIZE>(), 1);
    const std::size_t groups = std::min(steps::divide_up(count, tile_), most_groups_);
    const cl::EnqueueArgs launch{lab_.queue, cl::NDRange{groups * group_}, cl::NDRange{group_}};
    return {cleared, kernel_(launch, bytes, static_cast<cl_uint>(count), bins,
                             cl::Local(copies_ * bins_bytes))};
}
// [end launch]

std::vector<cl_uint> Counter::count(const cl::Buffer& bytes) {
    const cl::Buffer bins = lab_.output(bins_bytes);
    enqueue(bytes, bins);
    return lab_.download<cl_uint>(bins, bin_count);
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
