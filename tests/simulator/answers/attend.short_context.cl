// It keeps all the scores in local memory, and has room for fewer than the model's context.
#ifndef GROUP
#define GROUP 32
#endif
#ifndef HEAD_SIZE
#define HEAD_SIZE 64
#endif
#define HEAD8 (HEAD_SIZE / 8)
#define ROOM 2048

__kernel void attend(__global const float8* queries, __global const float8* keys,
                     __global const float8* values, __global float8* out, const uint heads,
                     const uint kv_heads, const uint first_position) {
    __local float scores[ROOM];
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * HEAD8;
    const uint kv_head = get_group_id(0) % heads / (heads / kv_heads);
    const uint count = min(first_position + (uint)get_group_id(0) / heads + 1, (uint)ROOM);

    for (uint position = id; position < count; position += GROUP) {
        float8 products = 0.0f;
        for (uint i = 0; i < HEAD8; ++i) {
            products += queries[start + i] * keys[(position * kv_heads + kv_head) * HEAD8 + i];
        }
        scores[position] = dot(products.lo + products.hi, (float4)(rsqrt((float)HEAD_SIZE)));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float largest = -INFINITY;
    for (uint position = 0; position < count; ++position) {
        largest = fmax(largest, scores[position]);
    }
    for (uint i = id; i < HEAD8; i += GROUP) {
        float total = 0.0f;
        float8 sum = 0.0f;
        for (uint position = 0; position < count; ++position) {
            const float power = exp(scores[position] - largest);
            total += power;
            sum += power * values[(position * kv_heads + kv_head) * HEAD8 + i];
        }
        out[start + i] = sum / total;
    }
}
