#ifndef GROUP
#define GROUP 32
#endif

__kernel void linear_8(__global const char16* weights, __global const ushort* scales,
                       __global const float16* in, __global float* out, const uint blocks,
                       const uint add) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint row = get_group_id(0);

    // Add up the products of this work-item's blocks. The rest is as in stage 1.
}
