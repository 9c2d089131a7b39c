// Needs: gpu_panels.cl
// One token's vector on a GPU: its parts, its norm, and its product with a matrix. Few work-items
// take part, so waiting for memory sets the time. Each starts many loads, and uses them only after
// a barrier. Without that barrier, a compiler saves registers and starts only a few at a time.
//
// The host defines TEAM, the work-items that share a panel whose rows are WIDTH long, and
// MOST_PIECES, the most pieces into which it cuts the earlier text.

#define HELD 18                   // The most columns that a work-item holds in its registers.
#define AT_ONCE 20                // The most parts that it loads together.
#define SLICE (GROUP / TEAM * 4)  // The inner numbers that one group of feed_forward computes.

/// What each launch leaves for the next. A token's vector is the sum of several parts, and part 0
/// is the residual.
typedef struct {
    float4 slice_parts[(1 + INNER_WIDTH / SLICE) * VECTORS];
    float4 head_parts[(1 + HEADS * (1 + MOST_PIECES)) * VECTORS];
    float8 query[QUERY_PANELS];
    float8 key[QUERY_PANELS];  // A copy for each head.
    // For each head and piece: its largest score and its total.
    float2 softmaxes[HEADS * MOST_PIECES];
} Work;

// [begin fetch]
/// One work-item's share of `count` columns of a panel, from column `first` on. The members of its
/// team take the columns in turns, and their number divides `count`.
typedef struct {
    __global const Block* panel;
    uint first;
    uint count;
    uint team;
    Column held[HELD];
} Share;

/// Starts the loads of a share.
INLINE Share fetch(__global const Block* matrix, uint cols, uint panel, uint first, uint count,
                   uint team) {
    Share share = {matrix + panel * (cols / 32), first, count, team};
#pragma unroll
    for (uint i = 0; i < HELD; ++i) {
        if (i * team < count) {
            share.held[i] = load_column(share.panel, first + i * team + ITEM % team);
        }
    }
    return share;
}
// [end fetch]

/// A team's first member gets the product of its panel and `input`.
INLINE float8 multiply(const Share* share, __local const float4* input, __local Scratch* scratch) {
    const uint team = share->team;
    __local const float* elements = (__local const float*)input;
    float8 sum = 0.0f;
#pragma unroll
    for (uint i = 0; i < HELD; ++i) {
        if (i * team < share->count) {
            sum += weights_of(share->held[i]) * elements[i * team + ITEM % team];
        }
    }
    for (uint start = HELD * team; start < share->count; start += team) {
        const uint col = start + ITEM % team;
        sum += weights_of(load_column(share->panel, share->first + col)) * elements[col];
    }
    return team_sum(sum, team, scratch);
}

/// Writes the product of some columns of `matrix` and `input` to `part`. A set is GROUP / team
/// panels. The group takes every `stride`-th set from `set` on, and has fetched the first `share`.
INLINE void write_part(Share share, __global const Block* matrix, uint cols, uint set, uint stride,
                       __local const float4* input, __global float4* part,
                       __local Scratch* scratch) {
    const uint in_set = GROUP / share.team;
    for (; set * in_set < PANELS; set += stride) {
        const uint panel = set * in_set + ITEM / share.team;
        const Share current = share;
        if (panel + stride * in_set < PANELS) {
            share =
                fetch(matrix, cols, panel + stride * in_set, share.first, share.count, share.team);
        }
        const float8 sum = multiply(&current, input, scratch);
        if (ITEM % share.team == 0 && panel < PANELS) {
            ((__global float8*)part)[panel] = sum;
        }
    }
}

/// A token's vector times a norm's weights, and its squares, added up in fours.
typedef struct {
    float4 weighted[VECTORS];
    float4 squares[VECTORS / 4];
} Input;

/// Adds up `count` parts of a token's vector, each times its element of `factors` if
/// `has_factors`. A test for null would not do, since 0 can be an address in local memory. Also
/// writes the sum to `copy`, unless that is null.
INLINE void gather(__local Input* input, __global const float4* parts, uint count, bool has_factors,
                   __local const float* factors, __global const float4* norm,
                   __global float4* copy) {
    for (uint start = 0; start < VECTORS; start += GROUP) {
        const uint i = start + ITEM;
        const float4 weights = norm[min(i, VECTORS - 1U)];
        float4 sum = 0.0f;
        for (uint first = 0; first < count; first += AT_ONCE) {
            float4 loaded[AT_ONCE];
#pragma unroll
            for (uint k = 0; k < AT_ONCE; ++k) {
                const bool exists = i < VECTORS && first + k < count;
                loaded[k] = exists ? parts[(first + k) * VECTORS + i] : (float4)(0.0f);
            }
            barrier(CLK_LOCAL_MEM_FENCE);  // The caller's `factors` are also complete after it.
#pragma unroll
            for (uint k = 0; k < AT_ONCE; ++k) {
                sum += loaded[k] * (has_factors ? factors[min(first + k, count - 1)] : 1.0f);
            }
        }
        if (i < VECTORS) {
            input->weighted[i] = sum * weights;
            ((__local float*)input->squares)[i] = dot(sum, sum);
            if (copy) {
                copy[i] = sum;
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// The factor that completes the norm. It can wait until after the product with a matrix.
INLINE float norm_scale(__local const Input* input) {
    float4 sum = 0.0f;
#pragma unroll
    for (uint i = 0; i < VECTORS / 4; ++i) {
        sum += input->squares[i];
    }
    return rsqrt(sum_of_lanes(sum) / WIDTH + NORM_EPSILON);
}

/// The last norm and the logits.
__kernel FIXED_GROUP void score_tokens(__global const Work* work, uint part_count,
                                       __global const float4* norm,
                                       __global const Block* embeddings, uint panels,
                                       __global float8* logits) {
    __local Input input;
    __local Scratch scratch;
    gather(&input, work->slice_parts, part_count, false, 0, norm, 0);
    const float scale = ITEM % TEAM == 0 ? norm_scale(&input) : 0.0f;
    for (uint first = get_group_id(0) * (GROUP / TEAM); first < panels;
         first += get_global_size(0) / TEAM) {
        const uint panel = first + ITEM / TEAM;
        const Share share = fetch(embeddings, WIDTH, min(panel, panels - 1), 0, WIDTH, TEAM);
        barrier(CLK_LOCAL_MEM_FENCE);  // Only so that all the loads start together.
        const float8 sum = multiply(&share, input.weighted, &scratch);
        if (ITEM % TEAM == 0 && panel < panels) {
            logits[panel] = sum * scale;
        }
    }
}
