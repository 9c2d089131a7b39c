// Needs: gpu_vector.cl
// The first launch of a layer for one token on a GPU: all from the norm to the output matrix. The
// host defines OUTPUT_TEAM, the work-items that share a panel of that matrix.

#define HEAD_TEAM (GROUP / (HEAD_PANELS <= 8 ? 8 : 16))  // Shares one of a head's panels.
#define IN_HEAD min(ITEM / HEAD_TEAM, HEAD_PANELS - 1U)  // This work-item's panel.

// What a group does. Job FIRST_PIECE + p attends to piece p of the earlier text.
enum { NEW_KEY, NEW_VALUE, FIRST_PIECE };

typedef struct {
    float scores[GROUP];
    float4 totals[HEAD_TEAM / 4];
    int largest;
} Softmax;

/// Chapter 22's online softmax over the positions from `start` to `end`, GROUP of them at a time.
/// Each work-item computes one score, and then each team adds up one panel of the values. A team's
/// first member gets that sum, before the division by the total.
INLINE float8 attend_to(__local const float8* query, __global const uint4* keys, uint capacity,
                        uint start, uint end, __local Softmax* softmax, __local Scratch* scratch) {
    __global const uint4* values = keys + (KEY_PANELS + IN_HEAD) * capacity;
    const uint member = ITEM % HEAD_TEAM;
    float largest = -FLT_MAX;
    float total = 0.0f;
    float8 sum = 0.0f;
    if (ITEM == 0) {
        softmax->largest = INT_MIN;
    }
    for (; start < end; start += GROUP) {
        uint4 key[HEAD_PANELS];
        uint4 columns[GROUP / HEAD_TEAM];
#pragma unroll
        for (uint i = 0; i < HEAD_PANELS; ++i) {
            key[i] = keys[i * capacity + min(start + ITEM, end - 1)];
        }
#pragma unroll
        for (uint k = 0; k < GROUP / HEAD_TEAM; ++k) {
            columns[k] = values[min(start + k * HEAD_TEAM + member, end - 1)];
        }
        // Now `query` and `largest` are written, and nobody still reads the last round's scores.
        barrier(CLK_LOCAL_MEM_FENCE);

        float score = -INFINITY;
        if (start + ITEM < end) {
            float8 products = 0.0f;
#pragma unroll
            for (uint i = 0; i < HEAD_PANELS; ++i) {
                products += query[i] * from_halves(key[i]);
            }
            score = sum_of_lanes(products.lo + products.hi);
            // Any number near the largest score will do, and atomic_max needs a whole one.
            atomic_max(&softmax->largest, convert_int_sat(ceil(score)));
        }
        softmax->scores[ITEM] = score;
        barrier(CLK_LOCAL_MEM_FENCE);

        const float shrink = exp2(largest - softmax->largest);
        largest = softmax->largest;
        total *= shrink;
        sum *= shrink;
#pragma unroll
        for (uint k = 0; k < GROUP / HEAD_TEAM; ++k) {
            const float power = exp2(softmax->scores[k * HEAD_TEAM + member] - largest);
            total += power;
            sum += power * from_halves(columns[k]);
        }
    }
    if (ITEM < HEAD_TEAM) {
        ((__local float*)softmax->totals)[ITEM] = total;
    }
    return team_sum(sum, HEAD_TEAM, scratch);
}

/// The largest score and the total, after attend_to().
float2 summary_of(__local const Softmax* softmax) {
    float4 totals = 0.0f;
    for (uint i = 0; i < HEAD_TEAM / 4; ++i) {
        totals += softmax->totals[i];
    }
    return (float2)(softmax->largest, sum_of_lanes(totals));
}

/// The range is (groups that share the rows of the output matrix, jobs, heads). Each group computes
/// one head of the query, the key or the value. So none needs another's results.
__kernel FIXED_GROUP void attend_token(__global Work* work, uint part_count,
                                       __global const float4* norm,
                                       __global const Block* query_key_value,
                                       __global const Block* output, __global const float8* turns,
                                       __global uint4* cache, uint capacity, uint position,
                                       uint piece_length) {
    __local Input input;
    __local Scratch scratch;
    __local Softmax softmax;
    __local float8 query[HEAD_PANELS];
    __local float4 mixed[HEAD_SIZE / 4];
    const uint set = get_group_id(0);
    const uint job = get_group_id(1);
    const uint head = get_group_id(2);
    const uint pieces = get_num_groups(1) - FIRST_PIECE;
    const uint keys = head / SHARERS * HEAD_PANELS;  // The first panel of this head's keys.
    const uint in_cache = job * KEY_PANELS + keys + IN_HEAD;  // For the first two jobs.
    const uint in_query = head * HEAD_PANELS + IN_HEAD;

    // The matrix has the query's panels first, and then those of the cache.
    const Share projection =
        fetch(query_key_value, WIDTH, job < FIRST_PIECE ? QUERY_PANELS + in_cache : in_query, 0,
              WIDTH, HEAD_TEAM);
    const float8 turn = turns[position * HEAD_PANELS + IN_HEAD];
    gather(&input, work->slice_parts, part_count, false, 0, norm,
           set + job + head == 0 ? work->head_parts : 0);
    float8 sum = multiply(&projection, input.weighted, &scratch);
    const Share columns =
        fetch(output, QUERY_WIDTH, min((uint)get_global_id(0) / OUTPUT_TEAM, PANELS - 1U),
              head * HEAD_SIZE, HEAD_SIZE, OUTPUT_TEAM);

    const bool has_sum = ITEM % HEAD_TEAM == 0 && ITEM / HEAD_TEAM < HEAD_PANELS;
    if (has_sum) {
        sum *= norm_scale(&input);
        sum = job == NEW_VALUE ? sum : turned(sum, turn);
        query[IN_HEAD] = sum * QUERY_SCALE;
        if (set == 0 && job < FIRST_PIECE && head % SHARERS == 0) {
            cache[in_cache * capacity + position] = to_halves(sum);
        }
        if (set == 0 && job == NEW_KEY) {
            work->key[in_query] = sum;
        } else if (set == 0 && job == FIRST_PIECE) {
            work->query[in_query] = sum * QUERY_SCALE;
        }
    }

    // The first two jobs attend to nothing.
    const uint start = job < FIRST_PIECE ? position : (job - FIRST_PIECE) * piece_length;
    const float8 attended = attend_to(query, cache + keys * capacity, capacity, start,
                                      min(start + piece_length, position), &softmax, &scratch);
    if (get_global_id(0) == GROUP - 1 && job >= FIRST_PIECE) {
        work->softmaxes[head * pieces + job - FIRST_PIECE] = summary_of(&softmax);
    }
    if (has_sum) {
        sum = job == NEW_VALUE ? sum : attended;
        STORE_IN_HEAD(sum, IN_HEAD, mixed);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A head's parts are those of its value and its pieces. The key's groups take no set.
    write_part(columns, output, QUERY_WIDTH, job == NEW_KEY ? PANELS : set, get_num_groups(0),
               mixed, work->head_parts + (head * (1 + pieces) + job) * VECTORS, &scratch);
}
