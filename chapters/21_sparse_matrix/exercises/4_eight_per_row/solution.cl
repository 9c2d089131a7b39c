#define GROUP 64  // The checker launches groups of this size.

__kernel void eight_per_row(__global const uint* starts, __global const uint* columns,
                            __global const float* values, __global const float* x,
                            __global float* y, const uint rows) {
    __local float sums[GROUP];
    const uint id = get_local_id(0);
    const uint row = get_global_id(0) / 8;
    const uint place = get_global_id(0) % 8;
    float sum = 0;
    if (row < rows) {
        const uint end = starts[row + 1];
        for (uint entry = starts[row] + place; entry < end; entry += 8) {
            sum += values[entry] * x[columns[entry]];
        }
    }

    sums[id] = sum;
    for (uint stride = 4; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (place < stride) {
            sums[id] += sums[id + stride];
        }
    }
    if (row < rows && place == 0) {
        y[row] = sums[id];
    }
}
