// It takes each vector apart in a private array, and one work-item adds up the group's sums.
#ifndef GROUP
#define GROUP 32
#endif

__kernel void linear(__global const ushort16* weights, __global const float16* in,
                     __global float* out, const uint cols16, const uint add) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint row = get_group_id(0);

    float sum = 0.0f;
    for (uint i = id; i < cols16; i += GROUP) {
        ushort bits[16];
        float inputs[16];
        vstore16(weights[row * cols16 + i], 0, bits);
        vstore16(in[i], 0, inputs);
        for (uint k = 0; k < 16; ++k) {
            sum += as_float((uint)bits[k] << 16) * inputs[k];
        }
    }
    shared[id] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
        float total = add ? out[row] : 0.0f;
        for (uint other = 0; other < GROUP; ++other) {
            total += shared[other];
        }
        out[row] = total;
    }
}
