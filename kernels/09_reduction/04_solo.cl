// The host defines PER_ITEM, a multiple of 16.

// [begin kernel]
/// For CPUs: a group is one work-item, which adds up a tile of PER_ITEM values in order.
/// It needs no local memory. `unused` gives it the same parameters as the other rungs.
__kernel void sum_solo(__global const float* values, const uint count, __global float* tile_sums,
                       __local float* unused) {
    uint i = get_global_id(0) * PER_ITEM;
    const uint end = min(i + PER_ITEM, count);

    float16 lanes = 0.0f;  // Sixteen independent sums, which one SIMD instruction updates.
    for (; i + 16 <= end; i += 16) {
        lanes += *(__global const float16*)(values + i);
    }
    const float8 eight = lanes.lo + lanes.hi;
    const float4 four = eight.lo + eight.hi;
    float sum = (four.x + four.y) + (four.z + four.w);
    for (; i < end; ++i) {
        sum += values[i];
    }
    tile_sums[get_global_id(0)] = sum;
}
// [end kernel]
