// Needs: panels.cl
// The product of a panel and a tile, for GPUs. A team of neighbouring work-items shares a panel.
// Its size is a power of two. All the work-items of a group must call these functions together.

void wait_for_group(void) {
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// Gives each member of a team the sum of all the members' pairs. `scratch` holds GROUP pairs.
Pair team_sum(Pair mine, int team_size, __local Pair* scratch) {
    // Two arrays of vectors have no bank conflicts, and one array of pairs would have some.
    __local Vector* firsts = (__local Vector*)scratch;
    __local Vector* seconds = firsts + GROUP;
    const int item = get_local_id(0);
    const int member = item % team_size;
    firsts[item] = mine.first;
    seconds[item] = mine.second;
    wait_for_group();
    for (int step = team_size / 2; step > 0; step /= 2) {
        if (member < step) {
            firsts[item] += firsts[item + step];
            seconds[item] += seconds[item + step];
        }
        wait_for_group();
    }
    const Pair sum = {firsts[item - member], seconds[item - member]};
    wait_for_group();
    return sum;
}

/// For each token of `tile`, sets `sums` to its product with the first `blocks` blocks of `panel`.
void multiply(Pair* sums, __global const Block* panel, int blocks, __local const float* tile,
              int team_size, __local Pair* scratch) {
#pragma unroll
    for (int token = 0; token < TOKENS; ++token) {
        sums[token].first = sums[token].second = 0.0f;
    }
    // Neighbours read neighbouring columns. The loop is equally long for all of them and has no
    // branch, so a compiler can unroll it and let all of its loads wait for memory together.
#pragma unroll 18
    for (int start = 0; start < blocks * 32; start += team_size) {
        const int wanted = start + get_local_id(0) % team_size;
        const int col = min(wanted, blocks * 32 - 1);
        const Pair column = column_of(panel + col / 32, col % 32);
        const Pair scales = scales_of(panel + col / 32);
        const Vector first = column.first * scales.first;
        const Vector second = column.second * scales.second;
#pragma unroll
        for (int token = 0; token < TOKENS; ++token) {
            const float element = tile[tile_index(token, col)] * (col == wanted);
            sums[token].first += first * element;
            sums[token].second += second * element;
        }
    }
#pragma unroll
    for (int token = 0; token < TOKENS; ++token) {
        sums[token] = team_sum(sums[token], team_size, scratch);
    }
}
