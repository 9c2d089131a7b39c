// [begin child]
/// Computes one element of the chunk from `first` up to `end`. Ids start at 0 in every launch.
void scale_element(__global const float* a, __global const float* b, __global float* c,
                   const uint first, const uint end) {
    const size_t i = first + get_global_id(0);
    if (i < end) {
        c[i] = 2.3f * a[i] * b[i];
    }
}

/// The child, as a kernel that the host can launch: C = 2.3 * A * B for one chunk.
__kernel void child(__global const float* a, __global const float* b, __global float* c,
                    const uint first, const uint end) {
    scale_element(a, b, c, first, end);
}
// [end child]
