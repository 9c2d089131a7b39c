// For a CPU, and a matrix of under 8 rows or under 16 columns. Each work-item takes one part of the
// long side. The range must have one work-item, or at most one for every 16 elements of that side.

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

/// Transposes the columns from `left` up to `right`. The inner loop has a constant bound, since the
/// compiler must unroll it before it can vectorise the outer one.
__attribute__((always_inline)) void interleave(__global const uint* in, __global uint* out,
                                               size_t rows, size_t cols, size_t left,
                                               size_t right) {
    for (size_t x = left; x < right; ++x) {
#pragma unroll
        for (size_t y = 0; y < 15; ++y) {
            if (y < rows) {
                out[x * rows + y] = in[y * cols + x];
            }
        }
    }
}

/// Transposes a matrix of up to 15 rows. Each `case` gives the compiler a constant to vectorise
/// for.
__kernel void cpu_few_rows(__global const uint* restrict in, __global uint* restrict out, uint rows,
                           uint cols) {
    const size_t left = start_of(get_global_id(0), cols);
    const size_t right = start_of(get_global_id(0) + 1, cols);
    switch (rows) {
        case 2:
            interleave(in, out, 2, cols, left, right);
            break;
        case 3:
            interleave(in, out, 3, cols, left, right);
            break;
        case 4:
            interleave(in, out, 4, cols, left, right);
            break;
        case 5:
            interleave(in, out, 5, cols, left, right);
            break;
        case 6:
            interleave(in, out, 6, cols, left, right);
            break;
        case 7:
            interleave(in, out, 7, cols, left, right);
            break;
        default:
            interleave(in, out, rows, cols, left, right);
    }
}
