__kernel void four_at_once(__global const float* in, __global float* out, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count / 4) {
        ((__global float4*)out)[i] = 2 * ((__global const float4*)in)[i];
    } else {
        for (size_t j = 4 * i; j < count; ++j) {
            out[j] = 2 * in[j];
        }
    }
}
