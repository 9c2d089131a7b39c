#ifndef GROUP
#define GROUP 32
#endif

/// Divides each token's vector by its root mean square, and multiplies it by `gains`. A
/// work-group handles one token, whose vector is `width4` float4s long.
__kernel void rms_norm(__global const float4* in, __global const float4* gains,
                       __global float4* out, const uint width4, const float epsilon) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * width4;

    float4 squares = 0.0f;
    for (uint i = id; i < width4; i += GROUP) {
        squares += in[start + i] * in[start + i];
    }
    shared[id] = squares.x + squares.y + squares.z + squares.w;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        if (id < reach) {
            shared[id] += shared[id + reach];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    const float scale = rsqrt(shared[0] / (4 * width4) + epsilon);
    for (uint i = id; i < width4; i += GROUP) {
        out[start + i] = in[start + i] * scale * gains[i];
    }
}
