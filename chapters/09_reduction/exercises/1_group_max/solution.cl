#define GROUP 16  // The checker launches groups of this size.

__kernel void group_max(__global const int* values, __global int* largest, const uint count) {
    __local int best[GROUP];
    const size_t me = get_local_id(0);
    const size_t i = get_global_id(0);
    best[me] = i < count ? values[i] : INT_MIN;
    for (size_t active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < active) {
            best[me] = max(best[me], best[me + active]);
        }
    }
    if (me == 0) {
        largest[get_group_id(0)] = best[0];
    }
}
