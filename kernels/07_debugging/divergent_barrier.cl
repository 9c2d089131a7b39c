// [begin kernel]
/// Broken on purpose: the padding items leave before the barrier.
__kernel void take_next_diverging(__global const float* input, __global float* output,
                                  __local float* shared, const uint count) {
    const size_t i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const size_t item = get_local_id(0);
    shared[item] = input[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    output[i] = shared[(item + 1) % get_local_size(0)];
}
// [end kernel]
