/// Repeats `x = x * scale + offset` on 64 floats, which stay in registers: much arithmetic,
/// and few loads. The host supplies the constants, so the compiler cannot shorten the loop.
__kernel void multiply_add(__global const float16* in, __global float16* out, uint blocks,
                           uint repeats, float scale, float offset) {
    if (get_global_id(0) >= blocks) {
        return;
    }
    const size_t i = 4 * get_global_id(0);
    float16 w = in[i], x = in[i + 1], y = in[i + 2], z = in[i + 3];
// [begin loop]
#pragma unroll 8
    for (uint repeat = 0; repeat < repeats; ++repeat) {
        // A result takes a few cycles to arrive. Independent values keep the processor busy.
        w = w * scale + offset;
        x = x * scale + offset;
        y = y * scale + offset;
        z = z * scale + offset;
    }
    // [end loop]
    out[i] = w, out[i + 1] = x, out[i + 2] = y, out[i + 3] = z;
}
