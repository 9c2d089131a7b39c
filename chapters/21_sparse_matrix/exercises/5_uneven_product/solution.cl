#define GROUP 256
#define LONGEST_SHORT_ROW 8

/// Each work-item adds up its own row if that is short. The group shares the work of the others.
__kernel void multiply(__global const uint* starts, __global const uint* columns,
                       __global const float* values, __global const float* x, __global float* y,
                       const uint rows) {
    __local uint long_rows[GROUP];
    __local uint long_count;
    __local float sums[GROUP];
    const uint id = get_local_id(0);
    if (id == 0) {
        long_count = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint row = get_global_id(0);
    if (row < rows) {
        const uint first = starts[row];
        const uint end = starts[row + 1];
        if (end - first > LONGEST_SHORT_ROW) {
            long_rows[atomic_inc(&long_count)] = row;
        } else {
            float sum = 0;
            for (uint entry = first; entry < end; ++entry) {
                sum += values[entry] * x[columns[entry]];
            }
            y[row] = sum;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = 0; i < long_count; ++i) {
        const uint long_row = long_rows[i];
        const uint end = starts[long_row + 1];
        float sum = 0;
        for (uint entry = starts[long_row] + id; entry < end; entry += GROUP) {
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
            y[long_row] = sums[0];
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // The next row must not replace a sum that is still needed.
    }
}

void plan(__global const uint* starts, __global const uint* columns, __global const float* values,
          __global const float* x, __global float* y, uint rows, uint entries) {
    launch(multiply, range(rows), range(GROUP), starts, columns, values, x, y, rows);
}
