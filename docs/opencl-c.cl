// The listings of opencl-c.md. tests/book/opencl_c_test.cpp checks the values in the comments.

// [begin spaces]
__constant int weights[2] = {10, 20};

// For one work-group of one or two items.
__kernel void spaces(__global int* out) {
    __local int shared[2];
    const size_t id = get_local_id(0);  // Private.
    shared[id] = weights[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = shared[0];  // 10
}
// [end spaces]

__kernel void vectors(__global int* out) {
    // [begin vectors]
    const int4 v = (int4)(1, 2, 3, 4);
    const int4 scaled = v * 10;              // 10, 20, 30, 40: a scalar goes to every component
    const int4 reversed = v.wzyx;            // 4, 3, 2, 1; the same as v.s3210
    const int4 halves = (int4)(v.hi, v.lo);  // 3, 4, 1, 2
    const int4 large = v > 2;                // 0, 0, -1, -1
    const int4 chosen = large ? scaled : v;  // 1, 2, 30, 40: each component chooses for itself
    // [end vectors]
    vstore16((int16)(scaled, reversed, halves, large), 0, out);
    vstore4(chosen, 4, out);
}

__kernel void conversions(__global int* out) {
    // [begin conversions]
    const float4 f = (float4)(-1.5f, 0.5f, 2.7f, 300.0f);
    const int4 cut = convert_int4(f);            // -1, 0, 2, 300: towards zero
    const int4 nearest = convert_int4_rte(f);    // -2, 0, 3, 300: a tie goes to the even number
    const uchar4 pixel = convert_uchar4_sat(f);  // 0, 0, 2, 255: held within the type's range
    const int bits = as_int(1.0f);               // 0x3f800000, as std::bit_cast gives
    const int wide = pixel.w + pixel.w;          // 510
    const uchar4 wrapped = pixel + pixel;        // 0, 0, 4, 254
    // [end conversions]
    vstore16((int16)(cut, nearest, convert_int4(pixel), convert_int4(wrapped)), 0, out);
    vstore2((int2)(bits, wide), 8, out);
}

// [begin structs]
typedef struct {
    float3 position;  // 16 bytes, not 12.
    float mass;
} Loose;  // 32 bytes, to keep the next one's position aligned.

typedef struct {
    float4 position_and_mass;
} Tight;  // 16 bytes, and so is a host struct that holds one cl_float4.
// [end structs]

__kernel void structs(__global int* out) {
    out[0] = sizeof(float3);
    out[1] = sizeof(Loose);
    out[2] = sizeof(Tight);
}
