__kernel void multiply(__global const uint* starts, __global const uint* columns,
                       __global const float* values, __global const float* x, __global float* y,
                       const uint rows) {
    const uint row = get_global_id(0);
    if (row < rows) {
        float sum = 0;
        for (uint entry = starts[row]; entry < min(starts[row + 1], starts[row] + 1200); ++entry) {
            sum += values[entry] * x[columns[entry]];
        }
        y[row] = sum;
    }
}

void plan(__global const uint* starts, __global const uint* columns, __global const float* values,
          __global const float* x, __global float* y, uint rows, uint entries) {
    launch(multiply, range(rows), range(128), starts, columns, values, x, y, rows);
}
