#ifndef GROUP
#define GROUP 32
#endif
#ifndef HEAD_SIZE
#define HEAD_SIZE 64
#endif
#define HEAD8 (HEAD_SIZE / 8)

/// Attention over the cache. A work-group handles one head of one token. Its work-items divide the
/// positions among them, each with an online softmax of its own, and then merge their results.
__kernel void attend(__global const float8* queries, __global const float8* keys,
                     __global const float8* values, __global float8* out, const uint heads,
                     const uint kv_heads, const uint first_position) {
    __local float all_largest[GROUP];
    __local float all_totals[GROUP];
    __local float8 all_sums[HEAD8][GROUP];
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * HEAD8;  // Of this head, in `queries` and in `out`.
    const uint kv_head = get_group_id(0) % heads / (heads / kv_heads);
    const uint last_position = first_position + get_group_id(0) / heads;

    float largest = -INFINITY;
    float total = 0.0f;
    float8 sums[HEAD8];
    for (uint i = 0; i < HEAD8; ++i) {
        sums[i] = 0.0f;
    }
    for (uint position = id; position <= last_position; position += GROUP) {
        const uint cached = (position * kv_heads + kv_head) * HEAD8;
        float8 products = 0.0f;
        for (uint i = 0; i < HEAD8; ++i) {
            products += queries[start + i] * keys[cached + i];
        }
        const float4 four = products.lo + products.hi;
        const float score = (four.x + four.y + four.z + four.w) * rsqrt((float)HEAD_SIZE);

        if (score > largest) {
            const float rescale = exp(largest - score);
            total *= rescale;
            for (uint i = 0; i < HEAD8; ++i) {
                sums[i] *= rescale;
            }
            largest = score;
        }
        const float weight = exp(score - largest);
        total += weight;
        for (uint i = 0; i < HEAD8; ++i) {
            sums[i] += weight * values[cached + i];
        }
    }

    // Rescale every work-item's results to the largest score of the whole group. A work-item that
    // had no position gets exp(-INFINITY), which is 0.
    all_largest[id] = largest;
    barrier(CLK_LOCAL_MEM_FENCE);
    float group_largest = -INFINITY;
    for (uint other = 0; other < GROUP; ++other) {
        group_largest = fmax(group_largest, all_largest[other]);
    }
    const float rescale = exp(largest - group_largest);
    all_totals[id] = total * rescale;
    for (uint i = 0; i < HEAD8; ++i) {
        all_sums[i][id] = sums[i] * rescale;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = id; i < HEAD8; i += GROUP) {
        float group_total = 0.0f;
        float8 group_sum = 0.0f;
        for (uint other = 0; other < GROUP; ++other) {
            group_total += all_totals[other];
            group_sum += all_sums[i][other];
        }
        out[start + i] = group_sum / group_total;
    }
}
