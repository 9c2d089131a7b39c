#ifndef GROUP
#define GROUP 64  // Work-items in a group: a power of two.
#endif

/// Each group finds the most that any of its cells has changed, up or down.
__kernel void largest_change(__global const float* before, __global const float* after,
                             __global float* largest, const uint count) {
    __local float changes[GROUP];
    const uint me = get_local_id(0);
    const uint i = get_global_id(0);
    changes[me] = i < count ? fabs(after[i] - before[i]) : 0.0f;
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < active) {
            changes[me] = fmax(changes[me], changes[me + active]);
        }
    }
    if (me == 0) {
        largest[get_group_id(0)] = changes[0];
    }
}
