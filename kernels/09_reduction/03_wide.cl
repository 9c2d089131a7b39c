// [begin kernel]
/// Like sum_tree, but each work-item first adds PER_ITEM values, a multiple of 4, on its own.
__kernel void sum_wide(__global const float* values, const uint count, __global float* tile_sums,
                       __local float* sums) {
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);
    const uint start = get_group_id(0) * size * PER_ITEM;

    float4 mine = 0.0f;
    if (start + size * PER_ITEM <= count) {
        // No load here waits for a bounds check, so many can be on their way at once.
        __global const float4* tile = (__global const float4*)(values + start);
#pragma unroll
        for (uint row = 0; row < PER_ITEM / 4; ++row) {
            mine += tile[row * size + id];  // Neighbouring work-items read neighbouring memory.
        }
    } else {
        for (uint i = start + id; i < count; i += size) {
            mine.x += values[i];
        }
    }

    const float sum = group_sum((mine.x + mine.y) + (mine.z + mine.w), sums);
    if (id == 0) {
        tile_sums[get_group_id(0)] = sum;
    }
}
// [end kernel]
