// The largest score starts at -10000, and the scores can be lower than that.
#ifndef GROUP
#define GROUP 32
#endif
#ifndef HEAD_SIZE
#define HEAD_SIZE 64
#endif
#define HEAD8 (HEAD_SIZE / 8)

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

    float largest = -1e4f, total = 0.0f;
    float8 sums[HEAD8];
    for (uint i = 0; i < HEAD8; ++i) {
        sums[i] = 0.0f;
    }
    for (uint p = id; p <= last_position; p += GROUP) {
        const uint at = (p * kv_heads + kv_head) * HEAD8;
        float8 d = 0.0f;
        for (uint i = 0; i < HEAD8; ++i) {
            d += queries[start + i] * keys[at + i];
        }
        const float score = dot(d.lo + d.hi, (float4)(1.0f)) / sqrt((float)HEAD_SIZE);
        const float next = fmax(largest, score);
        const float correction = exp(largest - next), weight = exp(score - next);
        total = total * correction + weight;
        for (uint i = 0; i < HEAD8; ++i) {
            sums[i] = sums[i] * correction + weight * values[at + i];
        }
        largest = next;
    }
    all_largest[id] = largest;
    barrier(CLK_LOCAL_MEM_FENCE);
    float top = -1e4f;
    for (uint k = 0; k < GROUP; ++k) {
        top = fmax(top, all_largest[k]);
    }
    all_totals[id] = total * exp(largest - top);
    for (uint i = 0; i < HEAD8; ++i) {
        all_sums[i][id] = sums[i] * exp(largest - top);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = id; i < HEAD8; i += GROUP) {
        float8 sum = 0.0f;
        float all = 0.0f;
        for (uint k = 0; k < GROUP; ++k) {
            sum += all_sums[i][k];
            all += all_totals[k];
        }
        out[start + i] = sum / all;
    }
}
