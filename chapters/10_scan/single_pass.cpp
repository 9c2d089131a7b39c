#include "single_pass.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/arrays.hpp"
#include "internal/launch.hpp"

namespace scan {
namespace {

constexpr std::size_t per_item = 32;

cl::Kernel build_kernel(const steps::Lab& lab, std::size_t group) {
    using namespace kernels;
    const std::string options = fmt::format("-D PER_ITEM={} -D GROUP={}", per_item, group);
    return {lab.build({group_scan, tile_offset, wide, look_back, single_pass}, options),
            "scan_single_pass"};
}

/// The group's size is built into the kernel, so each size that is tried needs a build.
std::size_t largest_group(const steps::Lab& lab) {
    constexpr std::size_t local_bytes_each = (per_item / 4 + 3) * sizeof(cl_uint);
    const cl_ulong room = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / local_bytes_each;
    std::size_t group = steps::group_size(lab.device, std::min<cl_ulong>(room, 256));
    while (group > 1 && !steps::kernel_fits(build_kernel(lab, group), lab.device, group)) {
        group = steps::group_size(build_kernel(lab, group), lab.device, group / 2);
    }
    return group;
}

}  // namespace

bool SinglePassScanner::suits(const cl::Device& device) {
    return steps::is_gpu(device) && steps::has_extension(device, extension);
}

SinglePassScanner::SinglePassScanner(const steps::Lab& lab, std::size_t count)
    : lab_{lab},
      count_{steps::element_count(count, 1)},
      group_{largest_group(lab)},
      kernel_{build_kernel(lab, group_)},
      tiles_{steps::divide_up(count, group_ * per_item)},
      board_{lab.allocate<cl_ulong>(tiles_, "board")},
      total_{lab.output<cl_uint>(1, "total")} {
    lab.queue.enqueueFillBuffer(board_, cl_uint{0}, 0, tiles_ * sizeof(cl_ulong));
}

// [begin launch]
std::vector<cl::Event> SinglePassScanner::enqueue(const cl::Buffer& values,
                                                  const cl::Buffer& result) {
    steps::require_apart(values, result, "values", "result");
    const cl::Event done =
        steps::launch(lab_.queue, kernel_, tiles_ * group_, group_, values,
                      static_cast<cl_uint>(count_), board_, turn_, result, total_);
    turn_ = 1 - turn_;  // Every note is now old, so the board needs no clearing.
    return {done};
}
// [end launch]

cl_uint SinglePassScanner::total() const {
    return lab_.download<cl_uint>(total_).front();
}

}  // namespace scan
