__kernel void padded_rows(__global const int* columns, __global const float* values,
                          __global const float* x, __global float* y, const uint rows,
                          const uint width) {
    const uint row = get_global_id(0);
    if (row >= rows) {
        return;
    }
    float sum = 0;
    for (uint k = 0; k < width; ++k) {
        const uint entry = k * rows + row;
        const int column = columns[entry];
        if (column < 0) {
            break;
        }
        sum += values[entry] * x[column];
    }
    y[row] = sum;
}
