// [begin kernel]
/// Broken on purpose: it writes one element too many.
__kernel void scale_past_the_end(__global const float* input, __global float* output,
                                 const float factor, const uint count) {
    const size_t i = get_global_id(0);
    if (i <= count) {
        output[i] = i < count ? factor * input[i] : 0;
    }
}
// [end kernel]
