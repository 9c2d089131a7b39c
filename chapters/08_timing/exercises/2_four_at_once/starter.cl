__kernel void four_at_once(__global const float* in, __global float* out, const uint count) {
    const size_t i = get_global_id(0);
    for (size_t j = 4 * i; j < 4 * i + 4 && j < count; ++j) {
        out[j] = 2 * in[j];
    }
}
