/// y = A x, with one work-group for each row. The group's size is a power of two, and `sums` has a
/// float for each of its work-items.
__kernel void group_per_row(__global const uint* starts, __global const uint* columns,
                            __global const float* values, __global const float* x,
                            __global float* y, __local float* sums) {
    const uint row = get_group_id(0);
    const uint id = get_local_id(0);
    const uint group = get_local_size(0);

    // Neighbouring work-items read neighbouring entries.
    const uint end = starts[row + 1];
    float sum = 0;
    for (uint entry = starts[row] + id; entry < end; entry += group) {
        sum += values[entry] * x[columns[entry]];
    }

    sums[id] = sum;
    for (uint stride = group / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride) {
            sums[id] += sums[id + stride];
        }
    }
    if (id == 0) {
        y[row] = sums[0];
    }
}
