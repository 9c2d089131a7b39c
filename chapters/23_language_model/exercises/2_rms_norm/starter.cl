#ifndef GROUP
#define GROUP 32
#endif

__kernel void rms_norm(__global const float4* in, __global const float4* gains,
                       __global float4* out, const uint width4, const float epsilon) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * width4;

    // Add up the squares of the token's vector in the group. Then write the scaled vector.
}
