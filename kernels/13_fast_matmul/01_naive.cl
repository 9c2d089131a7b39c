// Needs: row_times_column.cl

/// Rung 1: one work-item for each element of C = A * B, where A is m x k and B is k x n.
/// Neighbouring items take neighbouring rows, so their reads of A lie a whole row apart.
__kernel void multiply(uint m, uint n, uint k, __global const float* a, __global const float* b,
                       __global float* c) {
    const uint row = get_global_id(0);
    const uint col = get_global_id(1);
    if (row < m && col < n) {
        c[row * n + col] = row_times_column(a + row * k, b + col, n, k);
    }
}
