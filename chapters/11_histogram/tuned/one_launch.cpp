#include "one_launch.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "11_histogram/histogram.hpp"
#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace histogram::tuned {
namespace {

cl::Kernel build_kernel(const steps::Lab& lab, std::size_t copies) {
    return {lab.build({kernels::one_launch}, fmt::format("-D COPIES={}", copies)),
            "count_one_launch"};
}

cl::Buffer zero_tallies(const cl::Context& context) {
    std::vector<cl_ulong> zeros(bin_count);
    return {context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, steps::size_in_bytes(zeros),
            zeros.data()};
}

// [begin groups]
/// Every group makes 256 global atomics, so a further group must have many bytes to count.
std::size_t groups_for(std::size_t count, std::size_t group, std::size_t compute_units) {
    const std::size_t one_load_each = steps::divide_up(count, group * 16);
    return std::min(one_load_each,
                    std::clamp(one_load_each / 16, compute_units, 6 * compute_units));
}
// [end groups]

}  // namespace

OneLaunchCounter::OneLaunchCounter(const steps::Lab& lab)
    : copies_{copies_that_fit(lab.device, 32,
                              [&](std::size_t copies) { return build_kernel(lab, copies); })},
      kernel_{build_kernel(lab, copies_)},
      group_{steps::group_size(kernel_, lab.device, 256)},
      compute_units_{lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()},
      tallies_{zero_tallies(lab.context)} {}

cl::Event OneLaunchCounter::enqueue(const steps::Lab& lab, const cl::Buffer& bytes,
                                    std::size_t count, const cl::Buffer& bins) {
    const std::size_t groups = groups_for(steps::element_count(count, 1), group_, compute_units_);
    return steps::launch(lab.queue, kernel_, groups * group_, group_, bytes,
                         static_cast<cl_uint>(count), tallies_, bins,
                         cl::Local(copies_ * bins_bytes));
}

}  // namespace histogram::tuned
