#include "one_launch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace reduction::tuned {
namespace {

constexpr std::size_t solo_tile = 1024;  // Vectors of 16 floats.

cl::Kernel build_kernel(const steps::Lab& lab, Operation operation, Layout layout) {
    constexpr std::array names{"SUM", "MINIMUM", "MAXIMUM"};
    std::string options =
        fmt::format("-D OPERATION={}", names.at(static_cast<std::size_t>(operation)));
    if (layout == Layout::cpu) {
        options += fmt::format(" -D SOLO_TILE={}", solo_tile);
    }
    return {lab.build({kernels::one_launch}, options), "reduce_one_launch"};
}

std::size_t largest_group(const cl::Kernel& kernel, const cl::Device& device) {
    std::size_t group = steps::group_size(kernel, device, 1024);
    while (group > 1 && !steps::kernel_fits(kernel, device, group, group * sizeof(float))) {
        group /= 2;
    }
    return group;
}

}  // namespace

OneLaunchReducer::OneLaunchReducer(const steps::Lab& lab, Operation operation, Layout layout)
    : layout_{layout},
      kernel_{build_kernel(lab, operation, layout)},
      group_{layout == Layout::gpu ? largest_group(kernel_, lab.device) : 1},
      compute_units_{lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()} {}

// [begin groups]
std::size_t OneLaunchReducer::groups_for(std::size_t count) const {
    if (layout_ == Layout::cpu) {
        return steps::divide_up(count, solo_tile * 16);
    }
    // 1,024 work-items keep a compute unit's loads busy. More groups would only deepen the tree.
    const std::size_t most = std::max<std::size_t>(compute_units_ * 1024 / group_, 32);
    return std::min(steps::divide_up(count, group_ * 8 * 4), most);
}
// [end groups]

cl::Event OneLaunchReducer::enqueue(const steps::Lab& lab, const cl::Buffer& values,
                                    std::size_t count, const cl::Buffer& result) {
    const std::size_t groups = groups_for(steps::element_count(count, 1));
    if (groups > mailbox_count_) {
        // Only new mailboxes need emptying: the kernel leaves them empty for the next launch.
        std::vector<cl_uint> empty(std::bit_ceil(groups), 0xFFFF'FFFF);
        mailboxes_ = cl::Buffer{lab.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                steps::size_in_bytes(empty), empty.data()};
        mailbox_count_ = empty.size();
    }
    return steps::launch(lab.queue, kernel_, groups * group_, group_, values,
                         static_cast<cl_uint>(count), mailboxes_, result,
                         cl::Local(group_ * sizeof(float)));
}

std::size_t OneLaunchReducer::longest_chain(std::size_t count) const {
    const std::size_t width = layout_ == Layout::gpu ? 4 : 16;
    const std::size_t groups = groups_for(count);
    const auto bits = [](std::size_t n) { return static_cast<std::size_t>(std::bit_width(n - 1)); };
    const std::size_t batches =
        layout_ == Layout::gpu ? steps::divide_up(count, groups * group_ * 8 * 4) : solo_tile / 8;
    const std::size_t in_item = 7 + batches + bits(width) + (width - 1);
    const std::size_t in_group = 7 * steps::divide_up(bits(group_), 3);
    return std::min(count - 1, in_item + in_group + bits(groups));
}

}  // namespace reduction::tuned
