#include "histogram.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace histogram {
namespace {

constexpr Rung global{.name = "global", .file = kernels::global, .group = 256, .per_item = 1};
constexpr Rung local{.name = "local", .file = kernels::local, .group = 256, .per_item = 64};
constexpr Rung wide{.name = "wide",
                    .file = kernels::wide,
                    .group = 256,
                    .per_item = 256,
                    .copies = 32,
                    .groups_per_unit = 6};
constexpr Rung solo{.name = "solo",
                    .file = kernels::solo,
                    .group = 1,
                    .per_item = 32'768,
                    .copies = 8,
                    .groups_per_unit = 16};

cl::Kernel build_kernel(const steps::Lab& lab, const Rung& rung, std::size_t copies) {
    const std::string options = fmt::format("-D PER_ITEM={} -D COPIES={}", rung.per_item, copies);
    return {lab.build({rung.file}, options), fmt::format("count_{}", rung.name).c_str()};
}

}  // namespace

std::vector<Rung> rungs() {
    return {global, local, wide, solo};
}

Rung best_rung(const cl::Device& device) {
    return steps::is_gpu(device) ? wide : solo;
}

// A driver may keep some local memory for itself, and only the built kernel can tell how much.
std::size_t copies_that_fit(const cl::Device& device, std::size_t wanted,
                            const std::function<cl::Kernel(std::size_t)>& build) {
    const cl_ulong room = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / bins_bytes;
    auto copies = std::bit_floor(static_cast<std::size_t>(std::clamp<cl_ulong>(room, 1, wanted)));
    while (copies > 1 && !steps::kernel_fits(build(copies), device, 1, copies * bins_bytes)) {
        copies /= 2;
    }
    return copies;
}

Counter::Counter(const steps::Lab& lab, const Rung& rung)
    : copies_{copies_that_fit(lab.device, rung.copies,
                              [&](std::size_t copies) { return build_kernel(lab, rung, copies); })},
      kernel_{build_kernel(lab, rung, copies_)},
      group_{steps::group_size(kernel_.getKernel(), lab.device, rung.group)},
      tile_{group_ * rung.per_item},
      most_groups_{rung.groups_per_unit == 0
                       ? steps::max_elements
                       : rung.groups_per_unit * lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()} {
}

// [begin launch]
std::vector<cl::Event> Counter::enqueue(const steps::Lab& lab, const cl::Buffer& bytes,
                                        std::size_t count, const cl::Buffer& bins) {
    const std::size_t tiles = steps::divide_up(steps::element_count(count, 1), tile_);
    const std::size_t groups = std::min(tiles, most_groups_);

    // The kernels only add to the bins, so the bins must start at zero, on every run.
    cl::Event cleared;
    lab.queue.enqueueFillBuffer(bins, cl_uint{0}, 0, bins_bytes, nullptr, &cleared);

    const cl::EnqueueArgs launch{lab.queue, cl::NDRange{groups * group_}, cl::NDRange{group_}};
    return {cleared, kernel_(launch, bytes, static_cast<cl_uint>(count), bins,
                             cl::Local(copies_ * bins_bytes))};
}
// [end launch]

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
