// Each work-item reads a chunk of its own, so neighbours read vectors that are far apart.
#ifndef GROUP
#define GROUP 32
#endif

__kernel void linear(__global const ushort16* weights, __global const float16* in,
                     __global float* out, const uint cols16, const uint add) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint row = get_group_id(0);

    float16 sums = 0.0f;
    const uint chunk = (cols16 + GROUP - 1) / GROUP;
    for (uint i = id * chunk; i < min(id * chunk + chunk, cols16); ++i) {
        sums += as_float16(convert_uint16(weights[row * cols16 + i]) << 16) * in[i];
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
