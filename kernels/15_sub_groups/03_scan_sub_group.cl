#ifdef cl_khr_subgroups  // OpenCL C 2.0 has sub-groups only as this extension.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// [begin scan]
/// This work-item's place in its group, counted sub-group by sub-group. It need not be its local
/// id.
uint place_in_group(void) {
    return get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id();
}

/// The sum of `mine` over the work-items at earlier places. `sums` holds a uint for each sub-group.
uint scan_by_sub_groups(const uint mine, __local uint* sums) {
    const uint lane = get_sub_group_local_id();
    const uint lanes = sub_group_reduce_add(1U);
    const uint before = sub_group_scan_exclusive_add(mine);
    if (lane == lanes - 1) {
        sums[get_sub_group_id()] = before + mine;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint partial = 0;
    for (uint earlier = lane; earlier < get_sub_group_id(); earlier += lanes) {
        partial += sums[earlier];
    }
    return sub_group_reduce_add(partial) + before;
}
// [end scan]

/// Chapter 10's total_pairs, with one barrier.
__kernel void total_sub_group(__global const uint* values, const uint count, __global uint* totals,
                              __local uint* sums) {
    const uint i = get_global_id(0) * 2;
    const uint mine = (i < count ? values[i] : 0) + (i + 1 < count ? values[i + 1] : 0);
    const uint before = scan_by_sub_groups(mine, sums);
    if (place_in_group() == get_local_size(0) - 1) {
        totals[get_group_id(0)] = before + mine;
    }
}

/// Chapter 10's scan_pairs, with one barrier. A work-item's place decides which pair is its own.
__kernel void scan_sub_group(__global const uint* values, const uint count,
                             __global const uint* offsets, __global uint* result,
                             __local uint* sums) {
    const uint i = (get_group_id(0) * get_local_size(0) + place_in_group()) * 2;
    const uint left = i < count ? values[i] : 0;
    const uint right = i + 1 < count ? values[i + 1] : 0;

    // The first tile has no tiles before it, so an array of one tile needs no offsets.
    const uint offset = get_group_id(0) == 0 ? 0 : offsets[get_group_id(0)];
    const uint before = offset + scan_by_sub_groups(left + right, sums);
    if (i < count) {
        result[i] = before;
    }
    if (i + 1 < count) {
        result[i + 1] = before + left;
    }
}
