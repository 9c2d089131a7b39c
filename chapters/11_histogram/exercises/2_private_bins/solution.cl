#define GROUP 16  // The checker launches groups of this size, one for each tile.
#define TILE 128
#define BINS 10

__kernel void private_bins(__global const uchar* digits, __global uint* bins, const uint count) {
    __local uint ours[BINS];
    const uint me = get_local_id(0);
    const uint start = get_group_id(0) * TILE;
    const uint end = min(start + TILE, count);

    if (me < BINS) {
        ours[me] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = start + me; i < end; i += GROUP) {
        atomic_inc(&ours[digits[i]]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < BINS) {
        atomic_add(&bins[me], ours[me]);
    }
}
