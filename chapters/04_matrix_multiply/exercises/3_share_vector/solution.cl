#define GROUP 16  // The checker launches groups of this size, with one work-item for each row.

__kernel void share_vector(__global const int* matrix, __global const int* x, __global int* y,
                           const uint rows, const uint cols) {
    __local int tile[GROUP];
    const size_t row = get_global_id(0);
    const size_t me = get_local_id(0);

    int sum = 0;
    for (size_t start = 0; start < cols; start += GROUP) {
        tile[me] = start + me < cols ? x[start + me] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (size_t i = 0; row < rows && i < GROUP && start + i < cols; ++i) {
            sum += matrix[row * cols + start + i] * tile[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < rows) {
        y[row] = sum;
    }
}
