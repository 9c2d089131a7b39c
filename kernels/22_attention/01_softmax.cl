/// The largest of one value from each work-item of the group, whose size is a power of two. Every
/// work-item must call this, and every work-item gets the result.
float group_max(const float mine, __local float* shared) {
    const uint id = get_local_id(0);
    shared[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint active = get_local_size(0) / 2; active > 0; active /= 2) {
        if (id < active) {
            shared[id] = fmax(shared[id], shared[id + active]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    const float largest = shared[0];
    barrier(CLK_LOCAL_MEM_FENCE);  // All must have read before the next tree writes to `shared`.
    return largest;
}

/// The same for the sum. No tree follows this one, so it needs no last barrier.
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
/// Replaces each row of `scores` with its softmax. One work-group takes one row.
__kernel void softmax_rows(__global float* scores, const uint cols, __local float* shared) {
    __global float* row = scores + get_group_id(0) * cols;
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);

    float largest = -INFINITY;
    for (uint col = id; col < cols; col += size) {
        largest = fmax(largest, row[col]);
    }
    largest = group_max(largest, shared);

    float total = 0.0f;
    for (uint col = id; col < cols; col += size) {
        const float power = exp(row[col] - largest);
        row[col] = power;
        total += power;
    }
    total = group_sum(total, shared);

    for (uint col = id; col < cols; col += size) {
        row[col] /= total;
    }
}
// [end kernel]
