/// y = A x, for a matrix A in compressed rows. Each work-item adds up one row.
__kernel void item_per_row(__global const uint* starts, __global const uint* columns,
                           __global const float* values, __global const float* x, __global float* y,
                           const uint rows) {
    const uint row = get_global_id(0);
    if (row >= rows) {
        return;
    }
    const uint end = starts[row + 1];
    float sum = 0;
    for (uint entry = starts[row]; entry < end; ++entry) {
        sum += values[entry] * x[columns[entry]];
    }
    y[row] = sum;
}
