// [begin kernel]
/// Adds two matrices that are stored row after row. Each work-item computes one element.
__kernel void matrix_add(__global const int* a, __global const int* b, __global int* sum,
                         const uint rows, const uint cols) {
    const size_t col = get_global_id(0);  // Dimension 0 runs along a row, as memory does.
    const size_t row = get_global_id(1);
    if (row < rows && col < cols) {
        const size_t i = row * cols + col;
        sum[i] = a[i] + b[i];
    }
}
// [end kernel]
