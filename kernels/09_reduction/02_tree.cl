// [begin tree]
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
// [end tree]

// [begin kernel]
/// Each group adds up one tile of `values`, and writes the sum to its place in `tile_sums`.
/// A tile has two values for each work-item.
__kernel void sum_tree(__global const float* values, const uint count, __global float* tile_sums,
                       __local float* sums) {
    const uint size = get_local_size(0);
    const uint i = get_group_id(0) * size * 2 + get_local_id(0);

    // Past the end, add zero. A work-item must not return early: it has barriers to reach.
    const float left = i < count ? values[i] : 0.0f;
    const float right = i + size < count ? values[i + size] : 0.0f;

    const float sum = group_sum(left + right, sums);
    if (get_local_id(0) == 0) {
        tile_sums[get_group_id(0)] = sum;
    }
}
// [end kernel]
