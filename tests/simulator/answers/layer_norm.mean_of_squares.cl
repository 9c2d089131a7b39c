// Takes the variance as the mean of the squares minus the square of the mean.
#define GROUP 64
#define EPSILON 1e-5f

/// Every work-item of the group must call this, and every work-item gets the sum.
float group_sum(const float mine, __local float* shared) {
    const uint id = get_local_id(0);
    shared[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        if (id < active) {
            shared[id] += shared[id + active];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    const float sum = shared[0];
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read before the next tree writes.
    return sum;
}

__kernel void layer_norm(__global const float* in, __global float* out, const uint cols) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * cols;

    float sum = 0.0f;
    for (uint col = id; col < cols; col += GROUP) {
        sum += in[start + col];
    }
    const float mean = group_sum(sum, shared) / cols;

    float squares = 0.0f;
    for (uint col = id; col < cols; col += GROUP) {
        squares += in[start + col] * in[start + col];
    }
    const float scale = rsqrt(group_sum(squares, shared) / cols - mean * mean + EPSILON);

    for (uint col = id; col < cols; col += GROUP) {
        out[start + col] = (in[start + col] - mean) * scale;
    }
}
