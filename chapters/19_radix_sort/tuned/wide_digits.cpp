// The rungs wide and solo: the passes of the lesson, with other kernels.
#include <utility>

#include <fmt/format.h>
#include <steps/scan.hpp>

#include "../group_kernels.hpp"
#include "embedded_kernels.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"
#include "sorts.hpp"

namespace radix_sort::tuned {
namespace {

struct Passes {
    Source count;
    Source scatter;
    cl_uint bits;            // In a digit.
    std::size_t group;       // Work-items in a group, if the device allows so many.
    std::size_t per_item;    // Keys that each work-item handles.
    std::size_t words_each;  // Local memory for each work-item.
};

void sort_with(const Passes& passes, const steps::Lab& lab, const Data& data) {
    auto [keys, values, with_values, count, type] = data;
    const std::string options = fmt::format("-D PER_ITEM={} -D BITS={} -D WITH_VALUES={}",
                                            passes.per_item, passes.bits, with_values);
    const std::size_t group =
        common_group(lab, {passes.count, passes.scatter}, passes.group, passes.words_each, options);
    cl::Kernel count_digits = build_kernel(lab, passes.count, group, options);
    cl::Kernel scatter = build_kernel(lab, passes.scatter, group, options);

    steps::Scratch scratch{lab};
    const std::size_t tiles = steps::divide_up(count, group * passes.per_item);
    const cl::Buffer counts = scratch.buffer<cl_uint>(tiles << passes.bits, "counts");
    const cl::Buffer offsets = scratch.buffer<cl_uint>(tiles << passes.bits, "offsets");
    cl::Buffer new_keys = scratch.buffer<cl_uint>(count, "spare keys");
    cl::Buffer new_values = with_values ? scratch.buffer<cl_uint>(count, "spare values") : new_keys;

    flip_keys(lab, data, /*undo=*/false);
    for (cl_uint shift = 0; shift < 32; shift += passes.bits) {
        steps::launch(lab.queue, count_digits, tiles * group, group, keys, count, shift, counts);
        steps::exclusive_scan(lab, counts, offsets, tiles << passes.bits);
        steps::launch(lab.queue, scatter, tiles * group, group, keys, values, with_values, count,
                      shift, offsets, new_keys, new_values);
        std::swap(keys, new_keys);
        std::swap(values, new_values);
    }
    flip_keys(lab, data, /*undo=*/true);
}

}  // namespace

void sort_wide(const steps::Lab& lab, const Data& data) {
    constexpr std::size_t per_item = 31;
    // In a small local memory, 256 counts would leave little room for a tile.
    const bool has_room = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() >= 8192;
    sort_with({.count = {kernels::wide, "count_wide"},
               .scatter = {kernels::wide, "scatter_wide"},
               .bits = has_room ? 8U : 4U,
               .group = 256,
               .per_item = per_item,
               .words_each = (1 + data.with_values) * per_item + 10},
              lab, data);
}

void sort_solo(const steps::Lab& lab, const Data& data) {
    sort_with({.count = {kernels::solo, "count_solo"},
               .scatter = {kernels::solo, "scatter_solo"},
               .bits = 8,
               .group = 1,
               .per_item = 32768,
               .words_each = 1},
              lab, data);
}

}  // namespace radix_sort::tuned
