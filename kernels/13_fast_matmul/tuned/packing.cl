// For rung 13: copying parts of A and B into local memory, in the order in which they are read.

// The rows of a transposed A that are packed at a time: whole patches, and whole vectors.
#define STRIP_ROWS (16 * PATCH_ROWS)

/// Copies `depths` rows of `cols` floats of B into panels, as rung 10's pack does for all of B.
/// It reads eight rows side by side, so that the waits for them overlap.
void pack_block(__global const float* b, uint n, uint depths, uint cols, __local Vector* panels) {
    for (uint first = 0; first < depths; first += 8) {
        const uint end = min(first + 8, depths);
        for (uint left = 0; left < cols; left += PATCH_COLS) {
            __local Vector* panel = panels + left / VECTOR_WIDTH * depths;
            for (uint depth = first; depth < end; ++depth) {
#pragma unroll
                for (int v = 0; v < VECTORS; ++v) {
                    const uint col = left + v * VECTOR_WIDTH;
                    panel[depth * VECTORS + v] = read_vector(b + depth * n + col, cols - col);
                }
            }
        }
    }
}

/// Moves 4 columns by 4 depths of a transposed B into a panel. `b_cols` points at those columns.
void pack_square(__global const float* b_cols[4], uint depth, __local float* to) {
    const float4 w = vload4(0, b_cols[0] + depth);
    const float4 x = vload4(0, b_cols[1] + depth);
    const float4 y = vload4(0, b_cols[2] + depth);
    const float4 z = vload4(0, b_cols[3] + depth);
    vstore4((float4)(w.s0, x.s0, y.s0, z.s0), 0, to + (depth + 0) * PATCH_COLS);
    vstore4((float4)(w.s1, x.s1, y.s1, z.s1), 0, to + (depth + 1) * PATCH_COLS);
    vstore4((float4)(w.s2, x.s2, y.s2, z.s2), 0, to + (depth + 2) * PATCH_COLS);
    vstore4((float4)(w.s3, x.s3, y.s3, z.s3), 0, to + (depth + 3) * PATCH_COLS);
}

/// Makes the same panels as pack_block from a B that is stored transposed, with `k` floats for each
/// column. Past the last column it repeats that column, whose sums are then never written.
void pack_transposed_block(__global const float* b, uint k, uint depths, uint cols,
                           __local float* panels) {
    const uint padded_cols = (cols + PATCH_COLS - 1) / PATCH_COLS * PATCH_COLS;
    for (uint left = 0; left < padded_cols; left += 4) {
        __global const float* b_cols[4];
#pragma unroll
        for (uint i = 0; i < 4; ++i) {
            b_cols[i] = b + min(left + i, cols - 1) * k;
        }
        __local float* to = panels + left / PATCH_COLS * PATCH_COLS * depths + left % PATCH_COLS;
        uint depth = 0;
        for (; depth + 4 <= depths; depth += 4) {
            pack_square(b_cols, depth, to);
        }
        for (; depth < depths; ++depth) {
#pragma unroll
            for (uint i = 0; i < 4; ++i) {
                to[depth * PATCH_COLS + i] = b_cols[i][depth];
            }
        }
    }
}

/// Copies up to STRIP_ROWS of the next `rows` rows of an A that is stored transposed, with `m`
/// floats for each depth. Read in place, each depth would be on another page of memory.
void pack_strip(__global const float* a, uint m, uint depths, uint rows, __local Vector* strip) {
    for (uint depth = 0; depth < depths; ++depth) {
#pragma unroll
        for (int v = 0; v < STRIP_ROWS / VECTOR_WIDTH; ++v) {
            const uint row = v * VECTOR_WIDTH;
            strip[depth * (STRIP_ROWS / VECTOR_WIDTH) + v] =
                read_vector(a + depth * m + row, rows - row);
        }
    }
}
