/// Does not compile, on purpose.
__kernel void scale_with_typo(__global const float* input, __global float* output,
                              const float factor, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        output[i] = factor * inptu[i];
    }
}
