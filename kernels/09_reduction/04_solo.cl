// [begin kernel]
/// For CPUs: a group is one work-item, which walks through a tile of PER_ITEM values in order.
/// It shares nothing, and takes `unused` only so that the host can launch every rung alike.
__kernel void sum_solo(__global const float* values, const uint count, __global float* tile_sums,
                       __local float* unused) {
    uint i = get_global_id(0) * PER_ITEM;
    const uint end = min(i + PER_ITEM, count);

    float16 lanes = 0.0f;  // Sixteen running sums, none of which waits for another.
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
