#define ROWS 4
#define TOKENS 4

// The host defines EIGHT_BITS for weights that are stored as linear_8 takes them.
#ifdef EIGHT_BITS
#define WEIGHTS __global const char8 *weights, __global const ushort *scales
#define LOAD(at) (convert_float8(weights[at]) * as_float((uint)scales[(at) / 4] << 16))
#else
#define WEIGHTS __global const ushort8* weights
#define LOAD(at) as_float8(convert_uint8(weights[at]) << 16)
#endif

/// A matrix times the vectors of many tokens. A work-item computes a patch of ROWS outputs for each
/// of TOKENS tokens, so each weight that it loads is used TOKENS times. `rows` is a multiple of
/// ROWS, and a row has `cols8` vectors of 8 weights.
__kernel void linear_batch(WEIGHTS, __global const float8* in, __global float* out, const uint rows,
                           const uint cols8, const uint tokens, const uint add) {
    const uint first_row = get_global_id(0) % (rows / ROWS) * ROWS;
    const uint first_token = get_global_id(0) / (rows / ROWS) * TOKENS;
    if (first_token >= tokens) {
        return;
    }

    // [begin loop]
    float8 sums[ROWS][TOKENS] = {{(float8)(0.0f)}};
    for (uint i = 0; i < cols8; ++i) {
        float8 inputs[TOKENS];
#pragma unroll
        for (uint t = 0; t < TOKENS; ++t) {
            // For a token past the end, read the last one instead. Those sums are never stored.
            inputs[t] = in[min(first_token + t, tokens - 1) * cols8 + i];
        }
#pragma unroll
        for (uint r = 0; r < ROWS; ++r) {
            const float8 eight_weights = LOAD((first_row + r) * cols8 + i);
#pragma unroll
            for (uint t = 0; t < TOKENS; ++t) {
                sums[r][t] += eight_weights * inputs[t];
            }
        }
    }
    // [end loop]

#pragma unroll
    for (uint t = 0; t < TOKENS; ++t) {
#pragma unroll
        for (uint r = 0; r < ROWS; ++r) {
            if (first_token + t < tokens) {
                const float4 four = sums[r][t].lo + sums[r][t].hi;
                const float sum = four.x + four.y + four.z + four.w;
                const uint at = (first_token + t) * rows + first_row + r;
                out[at] = add ? out[at] + sum : sum;
            }
        }
    }
}
