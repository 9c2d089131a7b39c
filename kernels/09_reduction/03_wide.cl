// The host defines PER_ITEM, a multiple of 4.

/// Adds up one value from each work-item of the group, whose size must be a power of two.
/// Every work-item must call this, and work-item 0 gets the sum. `sums` holds a float for each.
float group_sum(const float mine, __local float* sums) {
    const uint id = get_local_id(0);
    sums[id] = mine;
    for (uint active = get_local_size(0) / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);  // Outside the `if`: idle work-items must reach it too.
        if (id < active) {
            sums[id] += sums[id + active];
        }
    }
    return sums[id];
}

// [begin kernel]
/// Like sum_tree, but each work-item first adds PER_ITEM values on its own.
__kernel void sum_wide(__global const float* values, const uint count, __global float* tile_sums,
                       __local float* sums) {
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);
    const uint start = get_group_id(0) * size * PER_ITEM;
    const uint end = min(start + size * PER_ITEM, count);

    // A row is one float4 for each work-item, and neighbours read neighbouring memory. The loop
    // has no bounds check, so the device can start several loads before the first one arrives.
    __global const float4* tile = (__global const float4*)(values + start);
    const uint rows = (end - start) / (size * 4);
    float4 mine = 0.0f;
#pragma unroll 8
    for (uint row = 0; row < rows; ++row) {
        mine += tile[row * size + id];
    }
    for (uint i = start + rows * size * 4 + id; i < end; i += size) {
        mine.x += values[i];  // The last tile can end in part of a row.
    }

    const float sum = group_sum((mine.x + mine.y) + (mine.z + mine.w), sums);
    if (id == 0) {
        tile_sums[get_group_id(0)] = sum;
    }
}
// [end kernel]
