#ifndef GROUP
#define GROUP 32
#endif

__kernel void linear(__global const ushort16* weights, __global const float16* in,
                     __global float* out, const uint cols16, const uint add) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint row = get_group_id(0);

    // Add up this work-item's products, combine the group's sums, and store the result once.
}
