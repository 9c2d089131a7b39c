#ifndef GROUP
#define GROUP 32
#endif

/// `linear` for 8-bit weights. A row has `blocks` blocks. A block has 32 weights, which are two
/// char16s, and one bfloat16 scale.
__kernel void linear_8(__global const char16* weights, __global const ushort* scales,
                       __global const float16* in, __global float* out, const uint blocks,
                       const uint add) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint row = get_group_id(0);

    float16 sums = 0.0f;
    for (uint i = id; i < blocks; i += GROUP) {
        const uint block = row * blocks + i;
        const float16 products = convert_float16(weights[2 * block]) * in[2 * i] +
                                 convert_float16(weights[2 * block + 1]) * in[2 * i + 1];
        sums += products * as_float((uint)scales[block] << 16);
    }
    const float8 eight = sums.lo + sums.hi;
    const float4 four = eight.lo + eight.hi;
    shared[id] = four.x + four.y + four.z + four.w;

    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < reach) {
            shared[id] += shared[id + reach];
        }
    }
    if (id == 0) {
        out[row] = add ? out[row] + shared[0] : shared[0];
    }
}
