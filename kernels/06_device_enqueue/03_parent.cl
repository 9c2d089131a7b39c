// [begin split]
/// Where a chunk starts. Multiplying first keeps the remainder, and needs 64 bits.
uint chunk_start(const uint chunk, const uint chunks, const uint size) {
    return (ulong)chunk * size / chunks;
}
// [end split]

// [begin parent]
/// Each work-item enqueues a child for one chunk, and stores whether the device accepted it.
__kernel void parent(__global const float* a, __global const float* b, __global float* c,
                     __global int* status, const uint size, const uint chunks, const uint group) {
    const uint chunk = get_global_id(0);
    const uint first = chunk_start(chunk, chunks, size);
    const uint end = chunk_start(chunk + 1, chunks, size);

    const ndrange_t range = ndrange_1D((end - first + group - 1) / group * group, group);
    status[chunk] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, range, ^{
      scale_element(a, b, c, first, end);
    });
}
// [end parent]
