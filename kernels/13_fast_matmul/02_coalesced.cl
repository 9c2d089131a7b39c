/// Rung 2: neighbouring work-items take neighbouring columns. They now read the same element of A
/// and adjacent elements of B, which a GPU fetches together.
__kernel void multiply(uint m, uint n, uint k, __global const float* a, __global const float* b,
                       __global float* c) {
    // [begin ids]
    const uint col = get_global_id(0);
    const uint row = get_global_id(1);
    // [end ids]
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
