#include "single_pass.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace scan::tuned {
namespace {

constexpr std::size_t per_item = 32;

cl::Kernel build_kernel(const steps::Lab& lab, std::size_t group) {
    const std::string options = fmt::format("-D PER_ITEM={} -D GROUP={}", per_item, group);
    return {lab.build({kernels::single_pass}, options), "scan_single_pass"};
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

SinglePassScanner::SinglePassScanner(const steps::Lab& lab)
    : group_{largest_group(lab)},
      kernel_{build_kernel(lab, group_)},
      total_{lab.context, CL_MEM_READ_WRITE, sizeof(cl_uint)} {
    steps::poison(lab.queue, total_);
}

cl_uint SinglePassScanner::start_scan(const steps::Lab& lab, std::size_t tiles) {
    if (tiles > board_tiles_) {
        board_ =
            cl::Buffer{lab.context, CL_MEM_READ_WRITE, std::bit_ceil(tiles) * sizeof(cl_ulong)};
        board_tiles_ = std::bit_ceil(tiles);
        scans_ = scans_per_clearing;
    }
    if (scans_ == scans_per_clearing) {
        lab.queue.enqueueFillBuffer(board_, cl_uint{0}, 0, board_tiles_ * sizeof(cl_ulong));
        scans_ = 0;
    }
    return ++scans_;
}

// [begin launch]
cl::Event SinglePassScanner::enqueue(const steps::Lab& lab, const cl::Buffer& values,
                                     const cl::Buffer& result, std::size_t count) {
    const std::size_t tiles = steps::divide_up(steps::element_count(count, 1), group_ * per_item);
    const cl_uint number = start_scan(lab, tiles);
    const auto launch = [&](cl_uint only_totals) {
        return steps::launch(lab.queue, kernel_, tiles * group_, group_, values,
                             static_cast<cl_uint>(count), board_, number, only_totals, result,
                             total_);
    };
    if (values.get() == result.get() && tiles > 1) {
        launch(1);  // With every total on the board, no group will read another's tile.
    }
    return launch(0);
}
// [end launch]

cl_uint SinglePassScanner::total(const steps::Lab& lab) const {
    return lab.download<cl_uint>(total_).front();
}

}  // namespace scan::tuned
