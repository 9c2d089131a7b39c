// [begin kernel]
/// Like sum_tree, but each work-item first adds PER_ITEM values, a multiple of 4, on its own.
__kernel void sum_wide(__global const float* values, const uint count, __global float* tile_sums,
                       __local float* sums) {
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);
    const uint start = get_group_id(0) * size * PER_ITEM;
    const uint end = min(start + size * PER_ITEM, count);

    // A row is one float4 for each work-item, and neighbours read neighbouring memory. No load
    // here waits for a bounds check, so several can be on their way at once.
    __global const float4* tile = (__global const float4*)(values + start);
    const uint rows = (end - start) / (size * 4);
    float4 mine = 0.0f;
#pragma unroll 8
    for (uint row = 0; row < rows; ++row) {
        mine += tile[row * size + id];
    }
    for (uint i = start + rows * size * 4 + id; i < end; i += size) {
        mine.x += values[i];  // The last tile can end in part of a row.
    }

    const float sum = group_sum((mine.x + mine.y) + (mine.z + mine.w), sums);
    if (id == 0) {
        tile_sums[get_group_id(0)] = sum;
    }
}
// [end kernel]
