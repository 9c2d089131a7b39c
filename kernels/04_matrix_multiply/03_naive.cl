// [begin kernel]
/// C = A * B, where A is m by k and B is k by n. Each work-item reads a whole row of A and a whole
/// column of B from global memory, to compute one element of C.
__kernel void naive(__global const int* a, __global const int* b, __global int* c, const uint m,
                    const uint n, const uint k) {
    const size_t col = get_global_id(0);
    const size_t row = get_global_id(1);
    if (row < m && col < n) {
        int sum = 0;
        for (size_t i = 0; i < k; ++i) {
            sum += a[row * k + i] * b[i * n + col];
        }
        c[row * n + col] = sum;
    }
}
// [end kernel]
