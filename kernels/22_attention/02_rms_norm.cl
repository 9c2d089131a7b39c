/// The sum of one value from each work-item of the group, whose size is a power of two. Every
/// work-item must call this, and every work-item gets the result.
float group_sum(const float mine, __local float* shared) {
    const uint id = get_local_id(0);
    shared[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint active = get_local_size(0) / 2; active > 0; active /= 2) {
        if (id < active) {
            shared[id] += shared[id + active];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return shared[0];
}

// [begin kernel]
/// Divides each row by its root mean square, and multiplies each column by its gain. One
/// work-group takes one row.
__kernel void rms_norm(__global const float* in, __global const float* gains, __global float* out,
                       const uint cols, const float epsilon, __local float* shared) {
    const uint start = get_group_id(0) * cols;
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);

    float squares = 0.0f;
    for (uint col = id; col < cols; col += size) {
        squares += in[start + col] * in[start + col];
    }
    const float scale = rsqrt(group_sum(squares, shared) / cols + epsilon);

    for (uint col = id; col < cols; col += size) {
        out[start + col] = in[start + col] * scale * gains[col];
    }
}
// [end kernel]
