// [begin kernel]
/// Adds two arrays. Each work-item computes one element.
__kernel void vector_add(__global const uint* a, __global const uint* b, __global uint* sum,
                         const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {  // The host rounds the number of work-items up, so some have no element.
        sum[i] = a[i] + b[i];
    }
}
// [end kernel]
