__kernel void add_row(__global const int* matrix, __global const int* extra, __global int* sum,
                      const uint rows, const uint cols) {
    const size_t col = get_global_id(0);
    const size_t row = get_global_id(1);
    if (row < rows && col < cols) {
        sum[row * cols + col] = matrix[row * cols + col] + extra[col];
    }
}
