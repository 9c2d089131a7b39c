// The host defines GROUP, the size of a work-group, and VECTORS, how many vectors of four entries
// each work-item loads. VECTORS is at most 4.

// [begin range]
/// Adds up the numbers at both ends of `range` that do not fill an aligned four. It replaces
/// `range` with the range of the fours between those ends.
float add_ends(__local const float* numbers, uint2* range) {
    const uint head_end = min((range->x + 3) & ~3U, range->y);
    const uint tail_start = max(range->y & ~3U, head_end);
    float sum = 0;
#pragma unroll
    for (uint i = 0; i < 3; ++i) {
        sum += range->x + i < head_end ? numbers[range->x + i] : 0;
        sum += tail_start + i < range->y ? numbers[tail_start + i] : 0;
    }
    *range = (uint2)(head_end, tail_start) / 4;
    return sum;
}

/// Adds up the products from `range.x` up to `range.y`.
float add_range(__local const float* products, __local const float* fours,
                __local const float* sixteens, uint2 range) {
    float sum = add_ends(products, &range);
    sum += add_ends(fours, &range);
    for (uint i = range.x; i < range.y; ++i) {
        sum += sixteens[i];
    }
    return sum;
}
// [end range]

float add_four(const float4 four) {
    return (four.x + four.y) + (four.z + four.w);
}

/// y = A x, with one work-group for each block. A block is its first entry, the end of its entries,
/// its first row and the end of its rows. If the last of these is 0, the block is a piece of a long
/// row, and its sum goes to `piece_sums`, at the place that the third number gives.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void gpu_blocks(
    __global const uint4* restrict blocks, __global const uint* restrict starts,
    __global const uint* restrict columns, __global const float* restrict values,
    __global const float* restrict x, __global float* restrict y,
    __global float* restrict piece_sums, const uint entries) {
    // The products, the sums of each four of them, and the sums of each sixteen.
    __local float4 product_vectors[VECTORS * GROUP];
    __local float4 four_vectors[(VECTORS * GROUP + 3) / 4];
    __local float sixteens[(VECTORS * GROUP + 3) / 4];
    __local const float* products = (__local const float*)product_vectors;
    __local float* fours = (__local float*)four_vectors;
    const uint id = get_local_id(0);
    const uint4 block = blocks[get_group_id(0)];
    const uint base = block.x & ~3U;

    // All the loads start before the first one is needed, so that their latencies overlap. A vector
    // may hold entries of a neighbouring block. No row of this block uses their products.
    uint4 my_columns[VECTORS];
    float4 my_values[VECTORS];
#pragma unroll
    for (uint v = 0; v < VECTORS; ++v) {
        const uint entry = base + 4 * (v * GROUP + id);
        my_columns[v] = 0;
        my_values[v] = 0;
        if (entry < block.y && entry + 4 <= entries) {
            my_columns[v] = *(__global const uint4*)(columns + entry);
            my_values[v] = *(__global const float4*)(values + entry);
        } else if (entry < block.y) {  // The matrix ends within this vector.
            const uint3 at = min(entry + (uint3)(0, 1, 2), (uint3)(entries - 1));
            my_columns[v] = (uint4)(columns[at.x], columns[at.y], columns[at.z], 0);
            my_values[v] = (float4)(values[at.x], values[at.y], values[at.z], 0);
        }
    }
    uint row = block.z + id;
    uint2 range = row < block.w ? vload2(0, starts + row) : block.xy;

    // [begin products]
#pragma unroll
    for (uint v = 0; v < VECTORS; ++v) {
        const uint4 at = my_columns[v];
        const float4 product = my_values[v] * (float4)(x[at.x], x[at.y], x[at.z], x[at.w]);
        product_vectors[v * GROUP + id] = product;
        fours[v * GROUP + id] = add_four(product);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < VECTORS * GROUP / 4) {
        sixteens[id] = add_four(four_vectors[id]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // [end products]

    if (block.w == 0 && id == 0) {
        piece_sums[block.z] = add_range(products, fours, sixteens, range - base);
    }
    while (row < block.w) {
        y[row] = add_range(products, fours, sixteens, range - base);
        row += GROUP;
        if (row < block.w) {
            range = vload2(0, starts + row);
        }
    }
}
