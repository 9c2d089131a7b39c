// The host defines GROUP, the size of a work-group, and VECTORS, how many vectors of four entries
// each work-item loads.

/// Adds up the products from `first` up to `end`. Where four of them form a whole vector, it takes
/// their sum from `fours` instead.
float add_range(__local const float* products, __local const float* fours, const uint first,
                const uint end) {
    // [begin range]
    const uint head_end = min((first + 3) & ~3U, end);
    const uint tail_start = max(end & ~3U, head_end);
    float sum = 0;
    for (uint i = first; i < head_end; ++i) {
        sum += products[i];
    }
    for (uint i = head_end / 4; i < tail_start / 4; ++i) {
        sum += fours[i];
    }
    for (uint i = tail_start; i < end; ++i) {
        sum += products[i];
    }
    // [end range]
    return sum;
}

/// y = A x, with one work-group for each block. A block is its first entry, the end of its entries,
/// its first row and the end of its rows. If the last of these is 0, the block is a piece of a long
/// row, and its sum goes to `piece_sums`, at the place that the third number gives.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void gpu_blocks(
    __global const uint4* restrict blocks, __global const uint* restrict starts,
    __global const uint* restrict columns, __global const float* restrict values,
    __global const float* restrict x, __global float* restrict y,
    __global float* restrict piece_sums, const uint entries) {
    __local float4 products[VECTORS * GROUP];
    __local float fours[VECTORS * GROUP];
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
        products[v * GROUP + id] = product;
        fours[v * GROUP + id] = (product.x + product.y) + (product.z + product.w);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // [end products]

    __local const float* singles = (__local const float*)products;
    if (block.w == 0 && id == 0) {
        piece_sums[block.z] = add_range(singles, fours, range.x - base, range.y - base);
    }
    while (row < block.w) {
        y[row] = add_range(singles, fours, range.x - base, range.y - base);
        row += GROUP;
        if (row < block.w) {
            range = vload2(0, starts + row);
        }
    }
}
