// Starts `largest` at -1e9, but a score may be lower.
#define GROUP 64

/// Every work-item of the group must call this, and every work-item gets the largest value.
float group_max(const float mine, __local float* shared) {
    const uint id = get_local_id(0);
    shared[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        if (id < active) {
            shared[id] = fmax(shared[id], shared[id + active]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return shared[0];
}

/// The same for the sum.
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
    return shared[0];
}

__kernel void log_sum_exp(__global const float* scores, __global float* out, const uint cols) {
    __local float maxima[GROUP];
    __local float totals[GROUP];
    __global const float* row = scores + get_group_id(0) * cols;
    const uint id = get_local_id(0);

    float largest = -1e9f;
    float total = 0.0f;
    for (uint col = id; col < cols; col += GROUP) {
        const float score = row[col];
        const float new_largest = fmax(largest, score);
        total = total * exp(largest - new_largest) + exp(score - new_largest);
        largest = new_largest;
    }
    const float row_largest = group_max(largest, maxima);

    const float row_total = group_sum(total * exp(largest - row_largest), totals);

    if (id == 0) {
        out[get_group_id(0)] = row_largest + log(row_total);
    }
}
