#define GROUP 16  // The checker launches groups of this size, with one work-item for each row.

__kernel void share_vector(__global const int* matrix, __global const int* x, __global int* y,
                           const uint rows, const uint cols) {
    const size_t row = get_global_id(0);
    if (row >= rows) {
        return;
    }
    int sum = 0;
    for (size_t i = 0; i < cols; ++i) {
        sum += matrix[row * cols + i] * x[i];
    }
    y[row] = sum;
}
