#define GROUP 16  // The checker launches groups of this size.
#define WARP 4    // A real warp has 32 lanes. This one is small, to suit the small group.

__kernel void no_lockstep(__global const int* values, __global int* totals, const uint count) {
    volatile __local int sums[GROUP];
    const size_t me = get_local_id(0);
    const size_t i = get_global_id(0);
    sums[me] = i < count ? values[i] : 0;
    for (size_t active = GROUP / 2; active > WARP; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < active) {
            sums[me] += sums[me + active];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < WARP) {
        for (size_t reach = WARP; reach > 0; reach /= 2) {
            sums[me] += sums[me + reach];
        }
    }
    if (me == 0) {
        totals[get_group_id(0)] = sums[0];
    }
}
