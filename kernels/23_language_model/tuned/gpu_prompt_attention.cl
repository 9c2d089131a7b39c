// Needs: gpu_panels.cl
// A prompt's attention on a GPU. Each query has a team, whose members take turns along the text.
// The queries of a group all use the same keys and values, so few of their loads go to memory.
// The host defines QUERY_TEAM, the size of a team.

#define RUN 4  // The positions that a work-item takes between two corrections of its sums.

/// The range is (key-value heads, sets of GROUP / QUERY_TEAM queries). The sets that have the most
/// keys come first, so that the GPU does not end with one long group running alone.
__kernel FIXED_GROUP void attend_prompt(__global const float8* restrict queries,
                                        __global const uint4* restrict cache, uint capacity,
                                        uint first_position, __global float4* mixed) {
    __local Scratch scratch;
    __local float largests[GROUP];
    const uint member = ITEM % QUERY_TEAM;
    const uint number = ((get_num_groups(1) - 1 - get_group_id(1)) * GROUP + ITEM) / QUERY_TEAM;
    const uint position = first_position + number / SHARERS;
    const uint head = number / SHARERS * HEADS + get_group_id(0) * SHARERS + number % SHARERS;
    const uint keys = get_group_id(0) * HEAD_PANELS;

    float8 query[HEAD_PANELS];
    float8 sums[HEAD_PANELS];
#pragma unroll
    for (uint i = 0; i < HEAD_PANELS; ++i) {
        query[i] = queries[head * HEAD_PANELS + i];
        sums[i] = 0.0f;
    }

    // Chapter 22's online softmax.
    float largest = -FLT_MAX;
    float total = 0.0f;
    for (uint start = member; start <= position; start += RUN * QUERY_TEAM) {
        float scores[RUN];
        const float before = largest;
#pragma unroll
        for (uint k = 0; k < RUN; ++k) {
            const uint other = start + k * QUERY_TEAM;
            float4 products = 0.0f;
#pragma unroll
            for (uint i = 0; i < HEAD_PANELS; ++i) {
                const float8 key = from_halves(cache[(keys + i) * capacity + min(other, position)]);
                products += query[i].lo * key.lo;
                products += query[i].hi * key.hi;
            }
            scores[k] = other <= position ? sum_of_lanes(products) : -INFINITY;
            largest = max(largest, scores[k]);
        }
        const float shrink = exp2(before - largest);
        total *= shrink;
#pragma unroll
        for (uint i = 0; i < HEAD_PANELS; ++i) {
            sums[i] *= shrink;
        }
#pragma unroll
        for (uint k = 0; k < RUN; ++k) {
            const uint other = min(start + k * QUERY_TEAM, position);
            const float power = exp2(scores[k] - largest);
            total += power;
#pragma unroll
            for (uint i = 0; i < HEAD_PANELS; ++i) {
                sums[i] += power * from_halves(cache[(KEY_PANELS + keys + i) * capacity + other]);
            }
        }
    }

    // The same rule joins the members' results.
    largests[ITEM] = largest;
    barrier(CLK_LOCAL_MEM_FENCE);
    float of_team = largest;
    for (uint other = 0; other < QUERY_TEAM; ++other) {
        of_team = max(of_team, largests[ITEM - member + other]);
    }
    const float shrink = exp2(largest - of_team);
    const float inverse = 1.0f / team_sum((float8)(total * shrink), QUERY_TEAM, &scratch).s0;
#pragma unroll
    for (uint i = 0; i < HEAD_PANELS; ++i) {
        const float8 sum = team_sum(sums[i] * shrink, QUERY_TEAM, &scratch) * inverse;
        if (member == 0) {
            STORE_IN_HEAD(sum, i, mixed + head * (HEAD_SIZE / 4));
        }
    }
}
