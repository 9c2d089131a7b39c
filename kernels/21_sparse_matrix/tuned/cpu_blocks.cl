// The host defines CAPACITY, the most entries in a block, and launches groups of one work-item.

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

/// The sum of `count` products. It reads up to 16 floats after them.
float add_products(__local const float* products, int count) {
    // [begin mask]
    float16 sums = 0;
    for (; count > 16; count -= 16, products += 16) {
        sums += vload16(0, products);
    }
    const int16 places = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    sums += select((float16)0, vload16(0, products), places < count);
    // [end mask]
    const float8 eight = sums.lo + sums.hi;
    const float4 four = eight.lo + eight.hi;
    return (four.x + four.z) + (four.y + four.w);
}

/// True if the rows are short and differ in length. A CPU then fails to predict where the loop over
/// a row ends, and those wrong predictions cost more than the arithmetic.
bool is_irregular(__global const uint* starts, const uint4 block) {
    const uint rows = block.w - block.z;
    uint changes = 0;
    for (size_t row = block.z + 1; row < block.w; ++row) {
        changes += starts[row + 1] - starts[row] != starts[row] - starts[row - 1];
    }
    return 4 * changes > rows && block.y - block.x < 32 * rows;
}

/// y = A x, with one work-item for each block. The arguments are those of gpu_blocks.
__kernel void cpu_blocks(__global const uint4* restrict blocks,
                         __global const uint* restrict starts,
                         __global const uint* restrict columns,
                         __global const float* restrict values, __global const float* restrict x,
                         __global float* restrict y, __global float* restrict piece_sums,
                         const uint entries) {
    __local float products[CAPACITY + 16];
    const uint4 block = blocks[get_global_id(0)];
    if (block.w == 0) {
        piece_sums[block.z] = multiply_range(columns, values, x, block.x, block.y);
    } else if (is_irregular(starts, block)) {
        const size_t count = block.y - block.x;
        for (size_t i = 0; i < count; ++i) {
            products[i] = values[block.x + i] * x[columns[block.x + i]];
        }
        vstore16((float16)0, 0, products + count);
        for (size_t row = block.z; row < block.w; ++row) {
            y[row] =
                add_products(products + (starts[row] - block.x), starts[row + 1] - starts[row]);
        }
    } else {
        for (size_t row = block.z; row < block.w; ++row) {
            y[row] = multiply_range(columns, values, x, starts[row], starts[row + 1]);
        }
    }
}
