// Its list has room for only 32 long rows in a group.
__kernel void multiply(__global const uint* starts, __global const uint* columns,
                       __global const float* values, __global const float* x, __global float* y,
                       const uint rows) {
    __local float sums[128];
    __local uint todo[32];
    __local uint count;
    const uint row = get_global_id(0), id = get_local_id(0);
    if (id == 0)
        count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (row < rows) {
        uint a = starts[row], b = starts[row + 1];
        if (b - a >= 100)
            todo[atomic_inc(&count)] = row;
        else {
            float s = 0;
            for (uint e = a; e < b; ++e)
                s += values[e] * x[columns[e]];
            y[row] = s;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < count; ++i) {
        uint r = todo[i];
        float s = 0;
        uint end = starts[r + 1];
        for (uint e = starts[r] + id; e < end; e += 128)
            s += values[e] * x[columns[e]];
        sums[id] = s;
        for (uint k = 64; k; k /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (id < k)
                sums[id] += sums[id + k];
        }
        if (id == 0)
            y[r] = sums[0];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
void plan(__global const uint* starts, __global const uint* columns, __global const float* values,
          __global const float* x, __global float* y, uint rows, uint entries) {
    launch(multiply, range(rows), range(128), starts, columns, values, x, y, rows);
}
