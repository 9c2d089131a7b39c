// [begin kernel]
/// Broken on purpose: right for small arrays only. Build with `-D TRACE=n` to watch item n.
__kernel void scale_with_wrong_id(__global const float* input, __global float* output,
                                  const float factor, const uint count) {
    const size_t i = get_global_id(0);
    const size_t from = get_local_id(0);
#ifdef TRACE
    if (i == TRACE) {
        printf("      item %u reads input[%u]\n", (uint)i, (uint)from);
    }
#endif
    if (i < count) {
        output[i] = factor * input[from];
    }
}
// [end kernel]
