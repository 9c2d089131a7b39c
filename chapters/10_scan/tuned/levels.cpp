#include "levels.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>

#include "internal/launch.hpp"

namespace scan::tuned {

LevelScanner::LevelScanner(const steps::Lab& lab, const Rung& rung) {
    const cl::Program program =
        lab.build({rung.file}, fmt::format("-D PER_ITEM={}", rung.per_item));
    total_tiles_ = {program, fmt::format("total_{}", rung.name).c_str()};
    scan_tiles_ = {program, fmt::format("scan_{}", rung.name).c_str()};
    group_ = steps::group_size(total_tiles_, lab.device, rung.group);
    group_ = steps::group_size(scan_tiles_, lab.device, group_);
    tile_ = group_ * rung.per_item;
}

void LevelScanner::enqueue(steps::Scratch& scratch, const cl::Buffer& values,
                           const cl::Buffer& result, std::size_t count) {
    const cl::CommandQueue& queue = scratch.lab().queue;
    const std::size_t tiles = steps::divide_up(steps::element_count(count, 1), tile_);
    const cl::LocalSpaceArg sums = cl::Local(group_ * sizeof(cl_uint));

    // The first tile reads no offset, so any buffer serves if it is the only one.
    const cl::Buffer offsets = tiles > 1 ? scratch.buffer<cl_uint>(tiles, "offsets") : values;
    if (tiles > 1) {
        steps::launch(queue, total_tiles_, tiles * group_, group_, values,
                      static_cast<cl_uint>(count), offsets, sums);
        enqueue(scratch, offsets, offsets, tiles);
    }
    steps::launch(queue, scan_tiles_, tiles * group_, group_, values, static_cast<cl_uint>(count),
                  offsets, result, sums);
}

}  // namespace scan::tuned
