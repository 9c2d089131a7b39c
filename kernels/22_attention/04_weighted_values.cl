/// One work-item computes one float of the output. Dimension 0 of the range is its place in the
/// token's vector, dimension 1 is the token, and dimension 2 is the head.
__kernel void weighted_values(__global const float* weights, __global const float* values,
                              __global float* out, const uint tokens, const uint head_size) {
    const uint d = get_global_id(0);
    const uint token = get_global_id(1);
    const uint first_row = get_global_id(2) * tokens;  // Of this head.
    if (d >= head_size) {
        return;
    }

    __global const float* my_weights = weights + (first_row + token) * tokens;
    float sum = 0.0f;
    // With AVX-512, Intel's CPU runtime compiles `other <= token` wrongly here.
    for (uint other = 0; other < token + 1; ++other) {
        sum += my_weights[other] * values[(first_row + other) * head_size + d];
    }
    out[(first_row + token) * head_size + d] = sum;
}
