/// Rung 1: one work-item for each element of C = A * B, where A is m x k and B is k x n.
/// Neighbouring work-items take neighbouring rows, so their reads of A lie a whole row apart.
__kernel void multiply(uint m, uint n, uint k, __global const float* a, __global const float* b,
                       __global float* c) {
    const uint row = get_global_id(0);
    const uint col = get_global_id(1);
    if (row < m && col < n) {
        __global const float* a_row = a + row * k;
        __global const float* b_col = b + col;  // Its k elements are n apart.
        float sum = 0.0f;
        for (uint i = 0; i < k; ++i) {
            sum += a_row[i] * b_col[i * n];
        }
        c[row * n + col] = sum;
    }
}
