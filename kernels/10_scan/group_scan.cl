// [begin scan]
/// Returns the sum of `mine` over the work-items that come before this one in its group.
/// Every work-item must call this. `sums` holds a uint for each.
uint group_scan(const uint mine, __local uint* sums) {
    const uint id = get_local_id(0);
    uint sum = mine;
    for (uint reach = 1; reach < get_local_size(0); reach *= 2) {
        sums[id] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);  // All have written before any reads.
        if (id >= reach) {
            sum += sums[id - reach];
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read before any writes again.
    }
    return sum - mine;
}
// [end scan]

/// Writes the sum of `mine` over the whole group to the group's place in `totals`.
void write_group_total(const uint mine, __global uint* totals, __local uint* sums) {
    const uint before = group_scan(mine, sums);
    if (get_local_id(0) == get_local_size(0) - 1) {
        totals[get_group_id(0)] = before + mine;
    }
}
