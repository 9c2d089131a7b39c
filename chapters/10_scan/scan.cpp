#include "scan.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace scan {
namespace {

constexpr Rung pairs{.name = "pairs", .file = kernels::pairs, .group = 256, .per_item = 2};
constexpr Rung wide{.name = "wide", .file = kernels::wide, .group = 256, .per_item = 8};
constexpr Rung solo{.name = "solo", .file = kernels::solo, .group = 1, .per_item = 16384};

}  // namespace

std::vector<Rung> rungs() {
    return {pairs, wide, solo};
}

Rung best_rung(const cl::Device& device) {
    return steps::is_gpu(device) ? wide : solo;
}

Scanner::Scanner(const steps::Lab& lab, const Rung& rung, std::size_t count,
                 const std::string& options)
    : lab_{lab},
      program_{lab.build({rung.file}, fmt::format("-D PER_ITEM={} {}", rung.per_item, options))},
      total_tiles_{program_, fmt::format("total_{}", rung.name)},
      scan_tiles_{program_, fmt::format("scan_{}", rung.name)} {
    // The two kernels must agree on the tiles, so the group is one that both can take.
    std::size_t group =
        steps::group_size(total_tiles_.getKernel(), lab.device, std::bit_ceil(rung.group));
    group = std::min(rung.group, steps::group_size(scan_tiles_.getKernel(), lab.device, group));
    sums_ = cl::Local(group * sizeof(cl_uint));

    count = steps::element_count(count, 1);
    do {
        const std::size_t tiles = steps::divide_up(count, group * rung.per_item);
        const cl::Buffer totals = lab.output<cl_uint>(tiles, "totals");
        levels_.push_back(
            {count, {lab_.queue, cl::NDRange{tiles * group}, cl::NDRange{group}}, totals});
        count = tiles;
    } while (count > 1);
}

// [begin launches]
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
// [end launches]

cl_uint Scanner::total() const {
    return lab_.download<cl_uint>(levels_.back().totals, 1).front();
}

}  // namespace scan
