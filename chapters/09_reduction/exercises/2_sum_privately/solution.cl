#define GROUP 16  // The checker launches groups of this size, one for each tile.
#define TILE 128

__kernel void sum_privately(__global const int* values, __global int* tile_sums, const uint count) {
    __local int sums[GROUP];
    const uint me = get_local_id(0);
    const uint start = get_group_id(0) * TILE;
    const uint end = min(start + TILE, count);

    int mine = 0;
    for (uint i = start + me; i < end; i += GROUP) {
        mine += values[i];
    }
    sums[me] = mine;
    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < reach) {
            sums[me] += sums[me + reach];
        }
    }
    if (me == 0) {
        tile_sums[get_group_id(0)] = sums[0];
    }
}
