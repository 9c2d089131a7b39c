// [begin kernel]
/// Multiplies each element by `factor`. It is right, but the host can still misuse it.
__kernel void scale(__global const float* input, __global float* output, const float factor,
                    const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        output[i] = factor * input[i];
    }
}
// [end kernel]
