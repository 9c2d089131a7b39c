#define GROUP 64

__kernel void multiply(__global const uint* starts, __global const uint* columns,
                       __global const float* values, __global const float* x, __global float* y) {
    __local float sums[GROUP];
    const uint id = get_local_id(0);
    const uint row = get_group_id(0);
    float sum = 0;
    const uint end = starts[row + 1];
    for (uint entry = starts[row] + id; entry < end; entry += GROUP) {
        sum += values[entry] * x[columns[entry]];
    }
    sums[id] = sum;
    for (uint stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride) {
            sums[id] += sums[id + stride];
        }
    }
    if (id == 0) {
        y[row] = sums[0];
    }
}

void plan(__global const uint* starts, __global const uint* columns, __global const float* values,
          __global const float* x, __global float* y, uint rows, uint entries) {
    launch(multiply, range(rows * GROUP), range(GROUP), starts, columns, values, x, y);
}
