// For a GPU, and a matrix with a side so short that most of a square tile would be empty. A group
// of GROUP work-items takes the whole short side, and as much of the long side as fits in ELEMENTS.
// On one side of the transpose, those elements are a single piece of memory.

/// How much of the long side a group takes: a multiple of 32, so that warps keep to one row.
uint span_for(uint short_side) {
    return ELEMENTS / 32 / short_side * 32;
}

/// Where element `i` of the single piece is kept. A spare word after every 32 spreads the banks.
uint padded(uint i) {
    return i + i / 32;
}

/// Transposes a matrix of few columns. A group reads one piece, and writes to every row of `out`.
__kernel void gpu_few_cols(__global const uint* restrict in, __global uint* restrict out, uint rows,
                           uint cols) {
    __local uint piece[ELEMENTS + ELEMENTS / 32];
    const uint span = span_for(cols);
    const uint top = get_group_id(0) * span;
    const uint height = min(span, rows - top);
#pragma unroll
    for (uint first = 0; first < ELEMENTS; first += GROUP) {
        const uint i = first + get_local_id(0);
        if (i < height * cols) {
            piece[padded(i)] = in[top * cols + i];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint first = 0; first < ELEMENTS; first += GROUP) {
        const uint i = first + get_local_id(0), x = i / span, y = i - x * span;
        if (x < cols && y < height) {
            out[x * rows + top + y] = piece[padded(y * cols + x)];
        }
    }
}

/// Transposes a matrix of few rows. A group reads from every row of `in`, and writes one piece.
__kernel void gpu_few_rows(__global const uint* restrict in, __global uint* restrict out, uint rows,
                           uint cols) {
    __local uint piece[ELEMENTS + ELEMENTS / 32];
    const uint span = span_for(rows);
    const uint left = get_group_id(0) * span;
    const uint width = min(span, cols - left);
#pragma unroll
    for (uint first = 0; first < ELEMENTS; first += GROUP) {
        const uint i = first + get_local_id(0), y = i / span, x = i - y * span;
        if (y < rows && x < width) {
            piece[padded(x * rows + y)] = in[y * cols + left + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint first = 0; first < ELEMENTS; first += GROUP) {
        const uint i = first + get_local_id(0);
        if (i < width * rows) {
            out[left * rows + i] = piece[padded(i)];
        }
    }
}
