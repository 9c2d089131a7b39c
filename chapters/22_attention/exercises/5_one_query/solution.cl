#define HEAD_SIZE 16
#define GROUP 64  // Also the number of keys in a part.

/// Each group takes one part of the keys, and leaves its largest score, its total and its sums.
__kernel void attend_part(__global const float* query, __global const float* keys,
                          __global const float* values, __global float* largest,
                          __global float* totals, __global float* sums, const uint tokens) {
    __local float scores[GROUP];
    __local float weighted[GROUP][HEAD_SIZE + 1];  // The last column is the power itself.
    const uint id = get_local_id(0);
    const uint part = get_group_id(0);
    const uint token = min((uint)get_global_id(0), tokens - 1);

    float score = 0.0f;
    for (int d = 0; d < HEAD_SIZE; ++d) {
        score += query[d] * keys[token * HEAD_SIZE + d];
    }
    scores[id] = get_global_id(0) < tokens ? score * rsqrt((float)HEAD_SIZE) : -INFINITY;
    barrier(CLK_LOCAL_MEM_FENCE);

    float part_largest = -INFINITY;
    for (int j = 0; j < GROUP; ++j) {
        part_largest = fmax(part_largest, scores[j]);
    }
    const float power = exp(scores[id] - part_largest);
    for (int d = 0; d < HEAD_SIZE; ++d) {
        weighted[id][d] = power * values[token * HEAD_SIZE + d];
    }
    weighted[id][HEAD_SIZE] = power;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (id <= HEAD_SIZE) {
        float sum = 0.0f;
        for (int j = 0; j < GROUP; ++j) {
            sum += weighted[j][id];
        }
        if (id < HEAD_SIZE) {
            sums[part * HEAD_SIZE + id] = sum;
        } else {
            totals[part] = sum;
            largest[part] = part_largest;
        }
    }
}

/// One work-item for each float of the output.
__kernel void merge_parts(__global const float* largest, __global const float* totals,
                          __global const float* sums, __global float* out, const uint parts) {
    const uint d = get_global_id(0);
    float overall_largest = -INFINITY;
    for (uint part = 0; part < parts; ++part) {
        overall_largest = fmax(overall_largest, largest[part]);
    }
    float total = 0.0f;
    float sum = 0.0f;
    for (uint part = 0; part < parts; ++part) {
        const float correction = exp(largest[part] - overall_largest);
        total += totals[part] * correction;
        sum += sums[part * HEAD_SIZE + d] * correction;
    }
    out[d] = sum / total;
}

void plan(__global const float* query, __global const float* keys, __global const float* values,
          __global float* out, uint tokens) {
    const uint parts = (tokens + GROUP - 1) / GROUP;
    __global float* largest = create_buffer(parts * sizeof(float));
    __global float* totals = create_buffer(parts * sizeof(float));
    __global float* sums = create_buffer(parts * HEAD_SIZE * sizeof(float));
    launch(attend_part, range(tokens), range(GROUP), query, keys, values, largest, totals, sums,
           tokens);
    launch(merge_parts, range(HEAD_SIZE), range(HEAD_SIZE), largest, totals, sums, out, parts);
}
