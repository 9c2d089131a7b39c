/// The sum of the entries from `entry` up to `end`, each times its element of `x`.
float multiply_range(__global const uint* columns, __global const float* values,
                     __global const float* x, size_t entry, const size_t end) {
    // Four sums, so that an addition does not have to wait for the one before it.
    float4 sums = 0;
    for (; entry + 4 <= end; entry += 4) {
        __global const uint* at = columns + entry;
        sums += vload4(0, values + entry) * (float4)(x[at[0]], x[at[1]], x[at[2]], x[at[3]]);
    }
    float sum = (sums.x + sums.z) + (sums.y + sums.w);
    for (; entry < end; ++entry) {
        sum += values[entry] * x[columns[entry]];
    }
    return sum;
}

/// y = A x, with one work-item for each block. The arguments are those of gpu_blocks.
__kernel void cpu_blocks(__global const uint4* restrict blocks,
                         __global const uint* restrict starts,
                         __global const uint* restrict columns,
                         __global const float* restrict values, __global const float* restrict x,
                         __global float* restrict y, __global float* restrict piece_sums,
                         const uint entries) {
    const uint4 block = blocks[get_global_id(0)];
    if (block.w == 0) {
        piece_sums[block.z] = multiply_range(columns, values, x, block.x, block.y);
    }
    for (size_t row = block.z; row < block.w; ++row) {
        y[row] = multiply_range(columns, values, x, starts[row], starts[row + 1]);
    }
}
