// For a CPU, and a matrix that has a side below 16. Each work-item takes one part of the long side,
// and the range must have at most one work-item for every 16 elements of that side, or just one.

/// Vectors at any address. Some drivers cut a `vstore16` into three smaller stores.
typedef struct __attribute__((packed)) {
    uint4 elements;
} Four;
typedef struct __attribute__((packed)) {
    uint16 elements;
} Sixteen;

uint4 load4(__global const uint* at) {
    return ((__global const Four*)at)->elements;
}

void store16(uint4 a, uint4 b, uint4 c, uint4 d, __global uint* at) {
    ((__global Sixteen*)at)->elements = (uint16)(a, b, c, d);
}

/// Transposes 16 rows of 4 elements in vector registers.
void transpose_16x4(__global const uint* in, __global uint* out, size_t rows, size_t cols) {
    uint16 v[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        __global const uint* at = in + 4 * i * cols;
        v[i] = (uint16)(load4(at), load4(at + cols), load4(at + 2 * cols), load4(at + 3 * cols));
    }
    store16(v[0].s048c, v[1].s048c, v[2].s048c, v[3].s048c, out);
    store16(v[0].s159d, v[1].s159d, v[2].s159d, v[3].s159d, out + rows);
    store16(v[0].s26ae, v[1].s26ae, v[2].s26ae, v[3].s26ae, out + 2 * rows);
    store16(v[0].s37bf, v[1].s37bf, v[2].s37bf, v[3].s37bf, out + 3 * rows);
}

/// Transposes 4 x 4 elements in vector registers.
void transpose_4x4(__global const uint* in, __global uint* out, size_t rows, size_t cols) {
    const uint4 a = vload4(0, in), b = vload4(0, in + cols);
    const uint4 c = vload4(0, in + 2 * cols), d = vload4(0, in + 3 * cols);
    vstore4((uint4)(a.s0, b.s0, c.s0, d.s0), 0, out);
    vstore4((uint4)(a.s1, b.s1, c.s1, d.s1), 0, out + rows);
    vstore4((uint4)(a.s2, b.s2, c.s2, d.s2), 0, out + 2 * rows);
    vstore4((uint4)(a.s3, b.s3, c.s3, d.s3), 0, out + 3 * rows);
}

/// Where part `part` starts along the long side. The last part also takes what is left over.
size_t start_of(ulong part, uint side) {
    return part == get_global_size(0) ? side : side / 16 * part / get_global_size(0) * 16;
}

/// Transposes a matrix of few columns. With up to three, the compiler vectorises the loops. With
/// more, it must have at least 16 rows.
__kernel void cpu_few_cols(__global const uint* restrict in, __global uint* restrict out, uint rows,
                           uint cols) {
    const size_t top = start_of(get_global_id(0), rows);
    const size_t bottom = start_of(get_global_id(0) + 1, rows);
    if (cols == 1) {
        for (size_t y = top; y < bottom; ++y) {
            out[y] = in[y];
        }
    } else if (cols == 2) {
        for (size_t y = top; y < bottom; ++y) {
            out[y] = in[2 * y];
            out[y + rows] = in[2 * y + 1];
        }
    } else if (cols == 3) {
        for (size_t y = top; y < bottom; ++y) {
            out[y] = in[3 * y];
            out[y + rows] = in[3 * y + 1];
            out[y + rows + rows] = in[3 * y + 2];
        }
    } else {
        for (size_t row = top; row < bottom; row += 16) {
            for (size_t col = 0; col < cols; col += 4) {
                // A block that would cross the edge moves back, and repeats some of its neighbour.
                const size_t y = min((uint)row, rows - 16), x = min((uint)col, cols - 4);
                transpose_16x4(in + y * cols + x, out + x * rows + y, rows, cols);
            }
        }
    }
}

/// Transposes a matrix of 2 to 15 rows, and at least 4 columns.
__kernel void cpu_few_rows(__global const uint* restrict in, __global uint* restrict out, uint rows,
                           uint cols) {
    const size_t left = start_of(get_global_id(0), cols);
    const size_t right = start_of(get_global_id(0) + 1, cols);
    if (rows == 2) {
        for (size_t x = left; x < right; ++x) {
            out[2 * x] = in[x];
            out[2 * x + 1] = in[x + cols];
        }
    } else if (rows == 3) {
        for (size_t x = left; x < right; ++x) {
            out[3 * x] = in[x];
            out[3 * x + 1] = in[x + cols];
            out[3 * x + 2] = in[x + cols + cols];
        }
    } else if (rows == 4) {
        for (size_t x = left; x < right; ++x) {
            out[4 * x] = in[x];
            out[4 * x + 1] = in[x + cols];
            out[4 * x + 2] = in[x + cols + cols];
            out[4 * x + 3] = in[x + cols + cols + cols];
        }
    } else {
        for (size_t col = left; col < right; col += 4) {
            for (size_t row = 0; row < rows; row += 4) {
                const size_t y = min((uint)row, rows - 4), x = min((uint)col, cols - 4);
                transpose_4x4(in + y * cols + x, out + x * rows + y, rows, cols);
            }
        }
    }
}
