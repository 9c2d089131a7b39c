// The host defines HEAD_SIZE, and TILE, which is the number of keys in a tile.

// [begin start]
/// Causal attention in one kernel, which stores no score in global memory. One work-item takes one
/// query. Dimension 0 of the range is the query's token, and dimension 1 is the head.
__kernel void fused_attention(__global const float* queries, __global const float* keys,
                              __global const float* values, __global float* out,
                              const uint tokens) {
    __local float key_tile[TILE][HEAD_SIZE];
    __local float value_tile[TILE][HEAD_SIZE];
    const uint token = get_global_id(0);
    const uint first_row = get_global_id(1) * tokens;  // Of this head.
    const uint size = get_local_size(0);

    // A work-item past the last token has barriers to reach, so it repeats the last query.
    const uint my_start = (first_row + min(token, tokens - 1)) * HEAD_SIZE;
    float query[HEAD_SIZE];
    float sums[HEAD_SIZE];
    for (int d = 0; d < HEAD_SIZE; ++d) {
        query[d] = queries[my_start + d] * rsqrt((float)HEAD_SIZE);
        sums[d] = 0.0f;
    }
    float largest = -INFINITY;
    float total = 0.0f;
    // [end start]

    // [begin load]
    // No query of this group needs a key that comes after the group's last token.
    const uint end = min((uint)(get_group_id(0) + 1) * size, tokens);
    for (uint first = 0; first < end; first += TILE) {
        // Past the last token, a tile repeats that token. The causal mask hides the copies.
        for (uint i = get_local_id(0); i < TILE * HEAD_SIZE; i += size) {
            const uint j = i / HEAD_SIZE;
            const uint d = i % HEAD_SIZE;
            const uint from = (first_row + min(first + j, tokens - 1)) * HEAD_SIZE + d;
            key_tile[j][d] = keys[from];
            value_tile[j][d] = values[from];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        // [end load]

        // [begin scores]
        float scores[TILE] = {0.0f};
        for (int d = 0; d < HEAD_SIZE; ++d) {
#pragma unroll
            for (int j = 0; j < TILE; ++j) {
                scores[j] += query[d] * key_tile[j][d];
            }
        }
        float new_largest = largest;
        for (int j = 0; j < TILE; ++j) {
            scores[j] = first + j <= token ? scores[j] : -INFINITY;  // The causal mask.
            new_largest = fmax(new_largest, scores[j]);
        }
        // [end scores]

        // [begin online]
        const float correction = exp(largest - new_largest);
        largest = new_largest;
        total *= correction;
        for (int d = 0; d < HEAD_SIZE; ++d) {
            sums[d] *= correction;
        }

        for (int j = 0; j < TILE; ++j) {
            const float power = exp(scores[j] - largest);
            total += power;
#pragma unroll
            for (int d = 0; d < HEAD_SIZE; ++d) {
                sums[d] += power * value_tile[j][d];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // All must have used the tiles before they are replaced.
    }

    if (token < tokens) {
        for (int d = 0; d < HEAD_SIZE; ++d) {
            out[my_start + d] = sums[d] / total;
        }
    }
    // [end online]
}
