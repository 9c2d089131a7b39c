// Needs: row_times_column.cl

/// Rung 2: neighbouring items take neighbouring columns. They now read the same element of A and
/// adjacent elements of B, which a GPU fetches together.
__kernel void multiply(uint m, uint n, uint k, __global const float* a, __global const float* b,
                       __global float* c) {
    // [begin ids]
    const uint col = get_global_id(0);
    const uint row = get_global_id(1);
    // [end ids]
    if (row < m && col < n) {
        c[row * n + col] = row_times_column(a + row * k, b + col, n, k);
    }
}
