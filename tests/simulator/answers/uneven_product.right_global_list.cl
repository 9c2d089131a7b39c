#define GROUP 256

__kernel void clear(__global uint* count) {
    *count = 0;
}

__kernel void short_rows(__global const uint* starts, __global const uint* columns,
                         __global const float* values, __global const float* x, __global float* y,
                         uint rows, __global uint* list, __global uint* count) {
    const uint row = get_global_id(0);
    if (row >= rows) {
        return;
    }
    if (starts[row + 1] - starts[row] > 32) {
        list[atomic_inc(count)] = row;
        return;
    }
    float sum = 0;
    for (uint entry = starts[row]; entry < starts[row + 1]; ++entry) {
        sum += values[entry] * x[columns[entry]];
    }
    y[row] = sum;
}

__kernel void long_rows(__global const uint* starts, __global const uint* columns,
                        __global const float* values, __global const float* x, __global float* y,
                        __global const uint* list, __global const uint* count) {
    __local float sums[GROUP];
    const uint id = get_local_id(0);
    for (uint i = get_group_id(0); i < *count; i += get_num_groups(0)) {
        const uint row = list[i];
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
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

void plan(__global const uint* starts, __global const uint* columns, __global const float* values,
          __global const float* x, __global float* y, uint rows, uint entries) {
    __global uint* list = create_buffer(rows * sizeof(uint));
    __global uint* count = create_buffer(sizeof(uint));
    launch(clear, range(1), range(1), count);
    launch(short_rows, range(rows), range(128), starts, columns, values, x, y, rows, list, count);
    launch(long_rows, range(32 * GROUP), range(GROUP), starts, columns, values, x, y, list, count);
}
