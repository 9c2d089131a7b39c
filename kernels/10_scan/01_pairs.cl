// [begin kernels]
/// Each group adds up one tile of `values`, two to a work-item.
__kernel void total_pairs(__global const uint* values, const uint count, __global uint* totals,
                          __local uint* sums) {
    const uint i = get_global_id(0) * 2;
    const uint left = i < count ? values[i] : 0;
    const uint right = i + 1 < count ? values[i + 1] : 0;
    write_group_total(left + right, totals, sums);
}

/// Each group scans one tile, starting from its offset. `result` may be `values` itself.
__kernel void scan_pairs(__global const uint* values, const uint count,
                         __global const uint* offsets, __global uint* result, __local uint* sums) {
    const uint i = get_global_id(0) * 2;
    const uint left = i < count ? values[i] : 0;
    const uint right = i + 1 < count ? values[i + 1] : 0;

    const uint before = tile_offset(offsets) + group_scan(left + right, sums);
    if (i < count) {
        result[i] = before;
    }
    if (i + 1 < count) {
        result[i + 1] = before + left;
    }
}
// [end kernels]
