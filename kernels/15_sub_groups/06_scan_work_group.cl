/// Chapter 10's total_pairs, with the driver's own reduction.
__kernel void total_work_group(__global const uint* values, const uint count, __global uint* totals,
                               __local uint* unused) {
    const uint i = get_global_id(0) * 2;
    const uint mine = (i < count ? values[i] : 0) + (i + 1 < count ? values[i + 1] : 0);
    const uint total = work_group_reduce_add(mine);
    if (get_local_id(0) == 0) {
        totals[get_group_id(0)] = total;
    }
}

/// Chapter 10's scan_pairs, with the driver's own scan, which goes in the order of the local ids.
__kernel void scan_work_group(__global const uint* values, const uint count,
                              __global const uint* offsets, __global uint* result,
                              __local uint* unused) {
    const uint i = get_global_id(0) * 2;
    const uint left = i < count ? values[i] : 0;
    const uint right = i + 1 < count ? values[i + 1] : 0;

    // The first tile has no tiles before it, so an array of one tile needs no offsets.
    const uint offset = get_group_id(0) == 0 ? 0 : offsets[get_group_id(0)];
    const uint before = offset + work_group_scan_exclusive_add(left + right);
    if (i < count) {
        result[i] = before;
    }
    if (i + 1 < count) {
        result[i + 1] = before + left;
    }
}
