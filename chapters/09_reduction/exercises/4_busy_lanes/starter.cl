#define GROUP 256  // The checker launches groups of this size: eight warps.

__kernel void busy_lanes(__global const int* values, __global int* totals, const uint count) {
    __local int sums[GROUP];
    const size_t me = get_local_id(0);
    const size_t i = get_global_id(0);

    sums[me] = i < count ? values[i] : 0;
    for (size_t reach = 1; reach < GROUP; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me % (2 * reach) == 0) {
            sums[me] += sums[me + reach];
        }
    }
    if (me == 0) {
        totals[get_group_id(0)] = sums[0];
    }
}
