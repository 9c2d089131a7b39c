// Needs: panels.cl

/// One group writes the token with the largest logit, or the first of several, to `tokens[0]`. The
/// next launch of embed_tokens can read it there.
__kernel FIXED_GROUP void choose_token(__global const Vector* logits, int vocabulary,
                                       __global uint* tokens) {
    __local float largests[GROUP];
    __local int bests[GROUP];
    const int item = get_local_id(0);

    // Each lane of each work-item keeps its own best.
    Vector largest = -INFINITY;
    Ints best = 0;
#if GROUP > 1
#pragma unroll 8  // On a GPU, so many loads can then wait for memory together.
#endif
    for (int first = 0; first * LANES < vocabulary; first += GROUP) {
        const int i = min(first + item, (vocabulary - 1) / LANES);
        const Ints numbers = i * LANES + lane_numbers();
        const Ints is_better = (logits[i] > largest) & (numbers < vocabulary);
        largest = is_better ? logits[i] : largest;
        best = is_better ? numbers : best;
    }
    largests[item] = largest_lane(largest);
    int candidates[LANES];
    store_vector(largest == largests[item] ? best : vocabulary - 1, 0, candidates);
    for (int lane = 1; lane < LANES; ++lane) {
        candidates[0] = min(candidates[0], candidates[lane]);
    }
    bests[item] = candidates[0];

    for (int step = GROUP / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const int other = item + step;
        if (item < step && (largests[other] > largests[item] ||
                            (largests[other] == largests[item] && bests[other] < bests[item]))) {
            largests[item] = largests[other];
            bests[item] = bests[other];
        }
    }
    if (item == 0) {
        tokens[0] = bests[0];
    }
}
