#define HEAD_SIZE 16

/// One work-item goes through all the keys, with the online softmax.
__kernel void attend(__global const float* query, __global const float* keys,
                     __global const float* values, __global float* out, const uint tokens) {
    float sums[HEAD_SIZE] = {0.0f};
    float largest = -INFINITY;
    float total = 0.0f;
    for (uint token = 0; token < tokens; ++token) {
        float score = 0.0f;
        for (int d = 0; d < HEAD_SIZE; ++d) {
            score += query[d] * keys[token * HEAD_SIZE + d];
        }
        score *= rsqrt((float)HEAD_SIZE);

        const float new_largest = fmax(largest, score);
        const float correction = exp(largest - new_largest);
        const float power = exp(score - new_largest);
        largest = new_largest;
        total = total * correction + power;
        for (int d = 0; d < HEAD_SIZE; ++d) {
            sums[d] = sums[d] * correction + power * values[token * HEAD_SIZE + d];
        }
    }
    for (int d = 0; d < HEAD_SIZE; ++d) {
        out[d] = sums[d] / total;
    }
}

void plan(__global const float* query, __global const float* keys, __global const float* values,
          __global float* out, uint tokens) {
    launch(attend, range(1), range(1), query, keys, values, out, tokens);
}
