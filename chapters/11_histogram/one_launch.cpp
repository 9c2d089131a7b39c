#include "one_launch.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace histogram {
namespace {

cl::Kernel build_kernel(const steps::Lab& lab, std::size_t copies) {
    return {lab.build({kernels::wide, kernels::one_launch}, fmt::format("-D COPIES={}", copies)),
            "count_one_launch"};
}

// [begin groups]
/// Every group adds to every tally, so a further group must have enough bytes to pay for that.
std::size_t groups_for(const cl::Device& device, std::size_t count, std::size_t group) {
    const std::size_t units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const std::size_t one_load_each = steps::divide_up(count, group * 16);
    return std::min(one_load_each, std::clamp(one_load_each / 16, units, 6 * units));
}
// [end groups]

}  // namespace

bool OneLaunchCounter::suits(const cl::Device& device) {
    return steps::is_gpu(device) && steps::has_extension(device, extension);
}

OneLaunchCounter::OneLaunchCounter(const steps::Lab& lab, std::size_t count)
    : lab_{lab},
      count_{steps::element_count(count, 1)},
      copies_{copies_that_fit(lab.device, 32,
                              [&](std::size_t copies) { return build_kernel(lab, copies); })},
      kernel_{build_kernel(lab, copies_)},
      group_{steps::group_size(kernel_, lab.device, 256)},
      groups_{groups_for(lab.device, count, group_)},
      tallies_{lab.upload(std::vector<cl_ulong>(bin_count), "tallies")} {}

std::vector<cl::Event> OneLaunchCounter::enqueue(const cl::Buffer& bytes, const cl::Buffer& bins) {
    return {steps::launch(lab_.queue, kernel_, groups_ * group_, group_, bytes,
                          static_cast<cl_uint>(count_), tallies_, bins,
                          cl::Local(copies_ * bins_bytes))};
}

std::vector<cl_uint> OneLaunchCounter::count(const cl::Buffer& bytes) {
    const cl::Buffer bins = lab_.output<cl_uint>(bin_count, "bins");
    enqueue(bytes, bins);
    return lab_.download<cl_uint>(bins);
}

}  // namespace histogram
