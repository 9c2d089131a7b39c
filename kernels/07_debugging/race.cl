/// Broken on purpose: take_next without its barrier.
__kernel void take_next_racing(__global const float* input, __global float* output,
                               __local float* shared, const uint count) {
    const size_t i = get_global_id(0);
    const size_t item = get_local_id(0);
    shared[item] = i < count ? input[i] : 0;
    if (i < count) {
        output[i] = shared[(item + 1) % get_local_size(0)];
    }
}
