// [begin kernel]
/// Each work-item outputs the value of the next one in its group. The last one wraps around.
__kernel void take_next(__global const float* input, __global float* output, __local float* shared,
                        const uint count) {
    const size_t i = get_global_id(0);
    const size_t item = get_local_id(0);
    shared[item] = i < count ? input[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);  // Every item gets here, also those with no element.
    if (i < count) {
        output[i] = shared[(item + 1) % get_local_size(0)];
    }
}
// [end kernel]
