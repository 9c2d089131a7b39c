// Needs: pad.cl, vector_patch.cl

/// Rung 9, for CPUs: each work-item computes one patch in vector registers, with no local memory
/// and no barrier. The host pads the rows of B to a multiple of PATCH_COLS.
__kernel void multiply(uint m, uint n, uint k, __global const float* a, __global const Vector* b,
                       __global float* c) {
    const uint top = get_global_id(0) * PATCH_ROWS;
    const uint left = get_global_id(1) * PATCH_COLS;
    const uint row_vectors = (n + PATCH_COLS - 1) / PATCH_COLS * VECTORS;
    multiply_patch(m, n, k, a, b + left / VECTOR_WIDTH, row_vectors, c, top, left);
}
