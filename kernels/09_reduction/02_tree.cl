// [begin kernel]
/// Each group adds up one tile of `values`, two to a work-item, and writes one of `tile_sums`.
__kernel void sum_tree(__global const float* values, const uint count, __global float* tile_sums,
                       __local float* sums) {
    const uint size = get_local_size(0);
    const uint i = get_group_id(0) * size * 2 + get_local_id(0);

    // Past the end, add zero. Returning early would leave the others stuck at a barrier.
    const float left = i < count ? values[i] : 0.0f;
    const float right = i + size < count ? values[i + size] : 0.0f;

    const float sum = group_sum(left + right, sums);
    if (get_local_id(0) == 0) {
        tile_sums[get_group_id(0)] = sum;
    }
}
// [end kernel]
