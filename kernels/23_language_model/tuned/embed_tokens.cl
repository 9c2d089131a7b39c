// Needs: panels.cl

/// Copies each token's row of the embeddings to `vectors`. Dimension 1 of the range counts tokens.
__kernel FIXED_GROUP void embed_tokens(__global const Block* embeddings,
                                       __global const uint* tokens, __global float* vectors) {
    const int token = get_global_id(1);
    const int row = tokens[token] % (2 * LANES);
    __global const Block* panel = embeddings + tokens[token] / (2 * LANES) * (WIDTH / 32);
    for (int col = get_global_id(0); col < WIDTH; col += get_global_size(0)) {
        const Pair column = column_of(panel + col / 32, col % 32);
        const Pair scales = scales_of(panel + col / 32);
        float weights[2 * LANES];
        store_vector(column.first * scales.first, 0, weights);
        store_vector(column.second * scales.second, 1, weights);
        vectors[token * WIDTH + col] = weights[row];
    }
}
