#include "scan.hpp"

#include <fmt/core.h>
#include <steps/device.hpp>
#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace scan {
namespace {

constexpr Rung pairs{"pairs", kernels::pairs, 256, 2};
constexpr Rung wide{"wide", kernels::wide, 256, 8};
constexpr Rung solo{"solo", kernels::solo, 1, 16384};

}  // namespace

std::vector<Rung> rungs() {
    return {pairs, wide, solo};
}

Rung best_rung(const cl::Device& device) {
    return steps::is_gpu(device) ? wide : solo;
}

Scanner::Scanner(const cl::CommandQueue& queue, const Rung& rung, std::size_t count,
                 const std::filesystem::path& kernel_dir)
    : Scanner{queue, rung, steps::element_count(count, 1),
              steps::build_program(queue.getInfo<CL_QUEUE_CONTEXT>(),
                                   {kernels::group_scan, kernels::tile_offset, rung.file},
                                   kernel_dir, fmt::format("-DPER_ITEM={}", rung.per_item))} {}

Scanner::Scanner(const cl::CommandQueue& queue, const Rung& rung, std::size_t count,
                 const cl::Program& program)
    : queue_{queue},
      total_tiles_{program, fmt::format("total_{}", rung.name)},
      scan_tiles_{program, fmt::format("scan_{}", rung.name)} {
    // The two kernels must agree on the tiles, so the group is one that both can take.
    const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();
    std::size_t group = steps::group_size(total_tiles_.getKernel(), device, rung.group);
    group = steps::group_size(scan_tiles_.getKernel(), device, group);
    sums_ = cl::Local(group * sizeof(cl_uint));

    do {
        const std::size_t tiles = steps::divide_up(count, group * rung.per_item);
        const cl::Buffer totals{queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE,
                                tiles * sizeof(cl_uint)};
        steps::poison(queue, totals);
        levels_.push_back(
            {count, {queue_, cl::NDRange{tiles * group}, cl::NDRange{group}}, totals});
        count = tiles;
    } while (count > 1);
}

// [begin passes]
std::vector<cl::Event> Scanner::enqueue(const cl::Buffer& values, const cl::Buffer& result) {
    std::vector<cl::Event> events;
    // Up: total the tiles, then the tiles of those totals, until one number is left.
    for (std::size_t i = 0; i < levels_.size(); ++i) {
        const auto& [count, launch, totals] = levels_[i];
        const cl::Buffer& from = i == 0 ? values : levels_[i - 1].totals;
        events.push_back(total_tiles_(launch, from, static_cast<cl_uint>(count), totals, sums_));
    }
    // Down: scanning one level's totals turns them into the offsets of the level below.
    for (std::size_t i = levels_.size(); i-- > 0;) {
        const auto& [count, launch, offsets] = levels_[i];
        const cl::Buffer& from = i == 0 ? values : levels_[i - 1].totals;
        const cl::Buffer& to = i == 0 ? result : from;
        events.push_back(
            scan_tiles_(launch, from, static_cast<cl_uint>(count), offsets, to, sums_));
    }
    return events;
}
// [end passes]

cl_uint Scanner::total() const {
    auto total = steps::poison_value<cl_uint>();
    queue_.enqueueReadBuffer(levels_.back().totals, CL_TRUE, 0, sizeof total, &total);
    return total;
}

}  // namespace scan
