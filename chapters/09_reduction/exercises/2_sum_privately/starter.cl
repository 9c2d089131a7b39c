#define GROUP 16  // The checker launches groups of this size, one for each tile.
#define TILE 128

__kernel void sum_privately(__global const int* values, __global int* tile_sums, const uint count) {
    __local int sums[GROUP];
    const uint me = get_local_id(0);
    const uint start = get_group_id(0) * TILE;
    const uint end = min(start + TILE, count);

    sums[me] = 0;
    for (uint i = start + me; i < end; i += GROUP) {
        sums[me] += values[i];
    }
    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const int other = sums[(me + reach) % GROUP];
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] += other;
    }
    if (me == 0) {
        tile_sums[get_group_id(0)] = sums[0];
    }
}
