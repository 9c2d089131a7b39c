// Masks the keys before the window, but still loads every tile.
#define HEAD_SIZE 4
#define GROUP 16
#define TILE 4

__kernel void window_attention(__global const float* queries, __global const float* keys,
                               __global const float* values, __global float* out, const uint tokens,
                               const uint window) {
    __local float key_tile[TILE][HEAD_SIZE];
    __local float value_tile[TILE][HEAD_SIZE];
    const uint top = get_group_id(0) * GROUP;  // The group's first token.
    const uint token = get_global_id(0);

    float query[HEAD_SIZE];
    float sums[HEAD_SIZE];
    for (int d = 0; d < HEAD_SIZE; ++d) {
        query[d] = queries[min(token, tokens - 1) * HEAD_SIZE + d] * rsqrt((float)HEAD_SIZE);
        sums[d] = 0.0f;
    }
    float largest = -FLT_MAX;  // With -INFINITY, a tile of masked keys would give NaN.
    float total = 0.0f;

    for (uint first = 0; first < min(top + GROUP, tokens); first += TILE) {
        // A tile has one float for each work-item.
        const uint row = get_local_id(0) / HEAD_SIZE;
        const uint col = get_local_id(0) % HEAD_SIZE;
        const uint from = min(first + row, tokens - 1) * HEAD_SIZE + col;
        key_tile[row][col] = keys[from];
        value_tile[row][col] = values[from];
        barrier(CLK_LOCAL_MEM_FENCE);

        float scores[TILE];
        float new_largest = largest;
        for (int j = 0; j < TILE; ++j) {
            float score = 0.0f;
            for (int d = 0; d < HEAD_SIZE; ++d) {
                score += query[d] * key_tile[j][d];
            }
            const uint other = first + j;
            scores[j] = other <= token && token - other < window ? score : -INFINITY;
            new_largest = fmax(new_largest, scores[j]);
        }

        const float correction = exp(largest - new_largest);
        largest = new_largest;
        total *= correction;
        for (int d = 0; d < HEAD_SIZE; ++d) {
            sums[d] *= correction;
        }
        for (int j = 0; j < TILE; ++j) {
            const float power = exp(scores[j] - largest);
            total += power;
            for (int d = 0; d < HEAD_SIZE; ++d) {
                sums[d] += power * value_tile[j][d];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    if (token < tokens) {
        for (int d = 0; d < HEAD_SIZE; ++d) {
            out[token * HEAD_SIZE + d] = sums[d] / total;
        }
    }
}
