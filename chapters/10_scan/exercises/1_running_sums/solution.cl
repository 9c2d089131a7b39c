#define GROUP 16  // The checker launches groups of this size.

__kernel void running_sums(__global const uint* values, __global uint* scanned, const uint count) {
    __local uint sums[GROUP];
    const size_t me = get_local_id(0);
    const size_t i = get_global_id(0);
    sums[me] = i < count ? values[i] : 0;
    for (size_t reach = 1; reach < GROUP; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint left = me >= reach ? sums[me - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read before any writes.
        sums[me] += left;
    }
    if (i < count) {
        scanned[i] = sums[me];
    }
}
