#include "one_launch.hpp"

#include <algorithm>
#include <bit>

#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace reduction {
namespace {

// [begin rows]
/// Long tiles make a short tree, but a small array must still reach every compute unit.
std::size_t rows_for(const cl::Device& device, std::size_t count, std::size_t group) {
    const std::size_t units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    return std::clamp<std::size_t>(steps::round_up(count / (4 * group * 2 * units), 8), 8, 32);
}
// [end rows]

}  // namespace

OneLaunchReducer::OneLaunchReducer(const steps::Lab& lab, std::size_t count)
    : lab_{lab},
      kernel_{lab.build({kernels::group_sum, kernels::one_launch}), "sum_one_launch"},
      count_{steps::element_count(count, 1)},
      group_{steps::group_size(kernel_, lab.device, 256)},
      rows_{rows_for(lab.device, count, group_)},
      groups_{steps::divide_up(count, 4 * group_ * rows_)},
      mailboxes_{lab.allocate<cl_uint>(groups_, "mailboxes")} {
    constexpr cl_uint empty = 0xFFFF'FFFF;  // Only once: the kernel leaves them empty again.
    lab.queue.enqueueFillBuffer(mailboxes_, empty, 0, groups_ * sizeof(cl_uint));
}

std::vector<cl::Event> OneLaunchReducer::enqueue(const cl::Buffer& values,
                                                 const cl::Buffer& total) {
    return {steps::launch(lab_.queue, kernel_, groups_ * group_, group_, values,
                          static_cast<cl_uint>(count_), static_cast<cl_uint>(rows_), mailboxes_,
                          total, cl::Local(group_ * sizeof(float)))};
}

float OneLaunchReducer::sum(const cl::Buffer& values) {
    const cl::Buffer total = lab_.output<float>(1, "total");
    enqueue(values, total);
    return lab_.download<float>(total).front();
}

std::size_t OneLaunchReducer::longest_chain() const {
    // The main loop, what is left over, the four components, the group's tree and the mailboxes.
    const auto trees = static_cast<std::size_t>(std::bit_width(group_) + std::bit_width(groups_));
    return std::min(count_ - 1, rows_ + 4 + 2 + trees);
}

}  // namespace reduction
