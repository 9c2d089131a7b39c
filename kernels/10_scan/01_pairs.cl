// [begin group]
/// Returns the sum of `mine` over the work-items that come before this one in its group.
/// Every work-item must call this. `sums` holds a uint for each.
uint group_scan(const uint mine, __local uint* sums) {
    const uint id = get_local_id(0);
    uint sum = mine;
    for (uint stride = 1; stride < get_local_size(0); stride *= 2) {
        sums[id] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);  // All have written before any reads.
        if (id >= stride) {
            sum += sums[id - stride];
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read before any writes again.
    }
    return sum - mine;
}
// [end group]

// [begin kernels]
/// Each group adds up one tile of `values`, which has two values for each work-item.
__kernel void total_pairs(__global const uint* values, const uint count, __global uint* totals,
                          __local uint* sums) {
    const uint i = get_global_id(0) * 2;
    const uint left = i < count ? values[i] : 0;
    const uint right = i + 1 < count ? values[i + 1] : 0;

    const uint before = group_scan(left + right, sums);
    if (get_local_id(0) == get_local_size(0) - 1) {
        totals[get_group_id(0)] = before + left + right;
    }
}

/// Each group scans one tile, starting from its offset. `result` may be `values` itself.
__kernel void scan_pairs(__global const uint* values, const uint count,
                         __global const uint* offsets, __global uint* result, __local uint* sums) {
    const uint i = get_global_id(0) * 2;
    const uint left = i < count ? values[i] : 0;
    const uint right = i + 1 < count ? values[i + 1] : 0;

    const uint offset = get_group_id(0) == 0 ? 0 : offsets[get_group_id(0)];
    const uint before = offset + group_scan(left + right, sums);
    if (i < count) {
        result[i] = before;
    }
    if (i + 1 < count) {
        result[i + 1] = before + left;
    }
}
// [end kernels]
