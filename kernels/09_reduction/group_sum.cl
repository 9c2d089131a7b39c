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
