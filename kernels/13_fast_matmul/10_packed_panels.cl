// Needs: vector_patch.cl

/// Copies B into panels of PATCH_COLS columns, each whole and in the order that the micro-kernel
/// reads it. Zeros fill out the last one. Each work-item moves `rows_each` rows of B.
__kernel void pack(uint n, uint k, uint rows_each, __global const float* b,
                   __global float* panels) {
    const uint first_row = get_global_id(0) * rows_each;
    const uint end_row = min(first_row + rows_each, k);
    for (uint left = 0; left < n; left += PATCH_COLS) {
        for (uint row = first_row; row < end_row; ++row) {
            __global const float* from = b + row * n + left;
            __global float* to = panels + left * k + row * PATCH_COLS;
            if (left + PATCH_COLS <= n) {
                for (int i = 0; i < VECTORS; ++i) {
                    store_vector(load_vector(i, from), i, to);
                }
            } else {
                for (uint i = 0; i < PATCH_COLS; ++i) {
                    to[i] = left + i < n ? from[i] : 0.0f;
                }
            }
        }
    }
}

// [begin multiply]
/// Rung 10, for CPUs: rung 9 over packed panels. An item takes the few panels of one tile in turn,
/// so that its rows of A are in the cache for all but the first.
__kernel void multiply(uint m, uint n, uint k, __global const float* a,
                       __global const Vector* panels, __global float* c) {
    const uint top = get_global_id(0) * PATCH_ROWS;
    const uint first_col = get_global_id(1) * TILE_COLS;
    const uint end_col = min(first_col + TILE_COLS, n);
    for (uint left = first_col; left < end_col; left += PATCH_COLS) {
        multiply_patch(m, n, k, a, panels + left / VECTOR_WIDTH * k, VECTORS, c, top, left);
    }
}
// [end multiply]
