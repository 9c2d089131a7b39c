#ifndef GROUP
#define GROUP 64  // Work-items in a group: a power of two.
#endif

__kernel void largest_change(__global const float* before, __global const float* after,
                             __global float* largest, const uint count) {
    __local float changes[GROUP];
    const uint me = get_local_id(0);
    const uint i = get_global_id(0);
    // TODO
}
