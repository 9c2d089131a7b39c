// Needs: panels.cl
// Step 2 of a layer, for GPUs. A group takes one query and one piece of the text. Its teams take
// turns along that piece, and each member of a team takes 8 elements of the values.

#define MEMBERS (HEAD_SIZE / 8)
#define TEAMS (GROUP / MEMBERS)

/// The range is (GROUP for each token and sharer, key-value heads, pieces). For each query, it
/// writes the largest score, the softmax's total, and the weighted sum of values before the
/// division by that.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void attend_piece(
    __global const float8* queries, __global const half* keys, __global const half* values,
    int capacity, int first_position, int tokens, int piece_length, __global float* mixed,
    __global float2* softmaxes) {
    __local float8 team_sums[TEAMS * MEMBERS];
    __local float2 team_softmaxes[TEAMS];
    const int item = get_local_id(0);
    const int team = item / MEMBERS;
    const int token = get_group_id(0) / SHARERS;
    const int shared = get_group_id(1);
    const int piece = get_group_id(2);
    const int head = token * HEADS + shared * SHARERS + get_group_id(0) % SHARERS;
    keys += shared * capacity * HEAD_SIZE;
    values += shared * capacity * HEAD_SIZE;

    if (team < TEAMS) {
        float8 query[MEMBERS];
#pragma unroll
        for (int i = 0; i < MEMBERS; ++i) {
            query[i] = queries[head * MEMBERS + i];
        }
        // Chapter 22's online softmax. Each member computes the whole score, so it needs no
        // barrier.
        float largest = -FLT_MAX;
        float total = 0.0f;
        float8 sum = 0.0f;
        const int end = min((piece + 1) * piece_length, first_position + token + 1);
        for (int position = piece * piece_length + team; position < end; position += TEAMS) {
            const float8 value = vloada_half8(position * MEMBERS + item % MEMBERS, values);
            float8 products = 0.0f;
#pragma unroll
            for (int i = 0; i < MEMBERS; ++i) {
                products += query[i] * vloada_half8(position * MEMBERS + i, keys);
            }
            const float score = sum_of_lanes(products.lo + products.hi);
            const float2 scales = exp((float2)(largest, score) - max(largest, score));
            largest = max(largest, score);
            total = total * scales.x + scales.y;
            sum = sum * scales.x + value * scales.y;
        }
        team_sums[item] = sum;
        if (item % MEMBERS == 0) {
            team_softmaxes[team] = (float2)(largest, total);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = item; i < HEAD_SIZE; i += GROUP) {
        float largest = -FLT_MAX;
        for (int other = 0; other < TEAMS; ++other) {
            largest = max(largest, team_softmaxes[other].x);
        }
        float total = 0.0f;
        float sum = 0.0f;
        for (int other = 0; other < TEAMS; ++other) {
            const float scale = exp(team_softmaxes[other].x - largest);
            total += scale * team_softmaxes[other].y;
            sum += scale * ((__local float*)team_sums)[other * HEAD_SIZE + i];
        }
        mixed[(piece * tokens * HEADS + head) * HEAD_SIZE + i] = sum;
        if (i == 0) {
            softmaxes[piece * tokens * HEADS + head] = (float2)(largest, total);
        }
    }
}
