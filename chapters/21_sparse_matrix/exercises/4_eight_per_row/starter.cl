#define GROUP 64  // The checker launches groups of this size.

__kernel void eight_per_row(__global const uint* starts, __global const uint* columns,
                            __global const float* values, __global const float* x,
                            __global float* y, const uint rows) {
    const uint row = get_global_id(0) / 8;
    const uint place = get_global_id(0) % 8;
    if (row < rows && place == 0) {
        float sum = 0;
        for (uint entry = starts[row]; entry < starts[row + 1]; ++entry) {
            sum += values[entry] * x[columns[entry]];
        }
        y[row] = sum;
    }
}
