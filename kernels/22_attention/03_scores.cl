/// One work-item computes one score. Dimension 0 of the range is the key's token, dimension 1 is
/// the query's token, and dimension 2 is the head.
__kernel void attention_scores(__global const float* queries, __global const float* keys,
                               __global float* scores, const uint tokens, const uint head_size) {
    const uint other = get_global_id(0);
    const uint token = get_global_id(1);
    const uint first_row = get_global_id(2) * tokens;  // Of this head.
    if (other >= tokens) {
        return;
    }

    float score = -INFINITY;  // The causal mask: a later token gets a weight of 0.
    if (other <= token) {
        __global const float* query = queries + (first_row + token) * head_size;
        __global const float* key = keys + (first_row + other) * head_size;
        float sum = 0.0f;
        for (uint d = 0; d < head_size; ++d) {
            sum += query[d] * key[d];
        }
        score = sum * rsqrt((float)head_size);
    }
    scores[(first_row + token) * tokens + other] = score;
}
