__kernel void rope(__global const float* qkv, __global const float* cosines,
                   __global const float* sines, __global float* queries, __global float* keys,
                   __global float* values, const uint heads, const uint kv_heads, const uint pairs,
                   const uint first_position, const uint tokens) {
    const uint all_heads = heads + 2 * kv_heads;
    const uint pair = get_global_id(0) % pairs;
    const uint head = get_global_id(0) / pairs % all_heads;
    const uint token = get_global_id(0) / pairs / all_heads;
    if (token >= tokens) {
        return;
    }

    // Read this work-item's two elements. Turn them, unless they belong to a value, and store them.
}
