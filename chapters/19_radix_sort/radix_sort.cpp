#include "radix_sort.hpp"

#include <utility>

#include <steps/device.hpp>
#include <steps/scan.hpp>

#include "embedded_kernels.hpp"
#include "group_kernels.hpp"
#include "internal/launch.hpp"

namespace radix_sort {

void sort_staged(const steps::Lab& lab, const Data& data, const AfterPass& after_pass) {
    const Source stage_1{kernels::count_digits, "count_digits"};
    const Source stage_2{kernels::sort_tiles, "sort_tiles"};
    const Source stage_3{kernels::scatter_runs, "scatter_runs"};
    const std::size_t group = common_group(lab, {stage_1, stage_2, stage_3});
    cl::Kernel count_digits = build_kernel(lab, stage_1, group);
    cl::Kernel sort_tiles = build_kernel(lab, stage_2, group);
    cl::Kernel scatter_runs = build_kernel(lab, stage_3, group);

    // [begin sort]
    const auto& [keys, values, with_values, count, type] = data;
    const std::size_t tiles = steps::divide_up(count, group);
    const std::size_t range = tiles * group;
    const cl::Buffer counts = lab.output<cl_uint>(16 * tiles, "counts");
    const cl::Buffer offsets = lab.allocate<cl_uint>(16 * tiles, "offsets");
    const cl::Buffer tile_keys = lab.allocate<cl_uint>(count, "tile keys");
    const cl::Buffer tile_values = lab.allocate<cl_uint>(with_values ? count : 1, "tile values");

    flip_keys(lab, data, /*undo=*/false);
    for (cl_uint shift = 0; shift < 32; shift += 4) {
        steps::launch(lab.queue, count_digits, range, group, keys, count, shift, counts);
        steps::exclusive_scan(lab, counts, offsets, 16 * tiles);
        steps::launch(lab.queue, sort_tiles, range, group, keys, values, with_values, count, shift,
                      tile_keys, tile_values);
        steps::launch(lab.queue, scatter_runs, range, group, tile_keys, tile_values, with_values,
                      count, shift, offsets, keys, values);
        if (after_pass) {
            after_pass();
        }
    }
    flip_keys(lab, data, /*undo=*/true);
    // [end sort]
}

void sort_direct(const steps::Lab& lab, const Data& data) {
    const Source counting{kernels::count_digits, "count_digits"};
    const Source scattering{kernels::direct, "scatter_direct"};
    const std::size_t group = common_group(lab, {counting, scattering});
    cl::Kernel count_digits = build_kernel(lab, counting, group);
    cl::Kernel scatter_direct = build_kernel(lab, scattering, group);

    auto [keys, values, with_values, count, type] = data;
    const std::size_t tiles = steps::divide_up(count, group);
    const std::size_t range = tiles * group;
    const cl::Buffer counts = lab.output<cl_uint>(16 * tiles, "counts");
    const cl::Buffer offsets = lab.allocate<cl_uint>(16 * tiles, "offsets");
    cl::Buffer new_keys = lab.allocate<cl_uint>(count, "spare keys");
    cl::Buffer new_values = lab.allocate<cl_uint>(with_values ? count : 1, "spare values");

    flip_keys(lab, data, /*undo=*/false);
    for (cl_uint shift = 0; shift < 32; shift += 4) {
        steps::launch(lab.queue, count_digits, range, group, keys, count, shift, counts);
        steps::exclusive_scan(lab, counts, offsets, 16 * tiles);
        steps::launch(lab.queue, scatter_direct, range, group, keys, values, with_values, count,
                      shift, offsets, new_keys, new_values);
        // A scatter cannot work in place. After eight swaps the result is in the caller's buffers.
        std::swap(keys, new_keys);
        std::swap(values, new_values);
    }
    flip_keys(lab, data, /*undo=*/true);
}

void flip_keys(const steps::Lab& lab, const Data& data, bool undo) {
    if (data.type == steps::KeyType::uint32) {
        return;
    }
    cl::Kernel kernel{lab.build({kernels::flip_keys}), "flip_keys"};
    const std::size_t group = steps::group_size(kernel, lab.device, 256);
    const cl_uint is_float = data.type == steps::KeyType::float32 ? 1 : 0;
    steps::launch(lab.queue, kernel, steps::round_up(data.count, group), group, data.keys,
                  data.count, is_float, static_cast<cl_uint>(undo), data.keys);
}

}  // namespace radix_sort
