/// Turns the queries and keys by their position, and puts the keys and values into the cache.
/// A token's row of `qkv` holds `heads` queries, then `kv_heads` keys, then `kv_heads` values, each
/// of `2 * pairs` floats. A work-item handles elements `pair` and `pair + pairs` of one of them.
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

    const uint position = first_position + token;
    const uint from = (token * all_heads + head) * 2 * pairs + pair;
    const float a = qkv[from];
    const float b = qkv[from + pairs];
    const float cosine = cosines[position * pairs + pair];
    const float sine = sines[position * pairs + pair];

    if (head < heads) {
        const uint to = (token * heads + head) * 2 * pairs + pair;
        queries[to] = a * cosine - b * sine;
        queries[to + pairs] = a * sine + b * cosine;
    } else if (head < heads + kv_heads) {
        const uint to = (position * kv_heads + head - heads) * 2 * pairs + pair;
        keys[to] = a * cosine - b * sine;
        keys[to + pairs] = a * sine + b * cosine;
    } else {
        const uint to = (position * kv_heads + head - heads - kv_heads) * 2 * pairs + pair;
        values[to] = a;
        values[to + pairs] = b;
    }
}
