// Needs: gpu_vector.cl
// The second launch of a layer for one token on a GPU: the end of the softmax, and the whole
// feed-forward layer.

#define DOWN_TEAM 2  // The work-items that share a panel of the down matrix.

/// Writes the factor that each of one head's parts has in its softmax. The first part is the new
/// token's value, whose score is the sum of `products`. The others are the pieces.
void join_pieces(__local float* factors, __local const float* products,
                 __local const float2* softmaxes, uint pieces) {
    float score = 0.0f;
    for (uint i = 0; i < HEAD_PANELS; ++i) {
        score += products[i];
    }
    float largest = score;
    for (uint i = 0; i < pieces; ++i) {
        largest = max(largest, softmaxes[i].x);
    }
    float total = exp2(score - largest);
    for (uint i = 0; i < pieces; ++i) {
        total += exp2(softmaxes[i].x - largest) * softmaxes[i].y;
    }
    const float inverse = 1.0f / total;
    factors[0] = exp2(score - largest) * inverse;
    for (uint i = 0; i < pieces; ++i) {
        factors[1 + i] = exp2(softmaxes[i].x - largest) * inverse;
    }
}

/// Group g computes SLICE of the inner numbers, multiplies them by its own columns of `down`, and
/// writes part g + 1.
__kernel FIXED_GROUP void feed_forward(__global Work* work, uint pieces,
                                       __global const float4* norm,
                                       __global const Block* gate_and_up,
                                       __global const Block* down) {
    __local Input input;
    __local Scratch scratch;
    __local float products[QUERY_PANELS];
    __local float2 softmaxes[HEADS * MOST_PIECES];
    __local float factors[1 + HEADS * (1 + MOST_PIECES)];
    __local float4 inner[SLICE / 4];
    const uint slice = get_group_id(0);

    // These few loads come first, so that they do not wait in line behind the weights.
    for (uint i = ITEM; i < max((uint)QUERY_PANELS, HEADS * pieces); i += GROUP) {
        const uint panel = min(i, QUERY_PANELS - 1U);
        const float8 eight = work->query[panel] * work->key[panel];
        const float2 softmax = work->softmaxes[min(i, HEADS * pieces - 1)];
        if (i < QUERY_PANELS) {
            products[i] = sum_of_lanes(eight.lo + eight.hi);
        }
        if (i < HEADS * pieces) {
            softmaxes[i] = softmax;
        }
    }
    const Share rows = fetch(gate_and_up, WIDTH, get_global_id(0) / TEAM, 0, WIDTH, TEAM);
    barrier(CLK_LOCAL_MEM_FENCE);

    // The last work-items do this, since gather() has the least work for them.
    for (uint head = GROUP - 1 - ITEM; head < HEADS; head += GROUP) {
        join_pieces(factors + 1 + head * (1 + pieces), products + head * HEAD_PANELS,
                    softmaxes + head * pieces, pieces);
    }
    if (ITEM == 0) {
        factors[0] = 1.0f;
    }
    gather(&input, work->head_parts, 1 + HEADS * (1 + pieces), true, factors, norm,
           slice == 0 ? work->slice_parts : 0);

    const float8 sum = multiply(&rows, input.weighted, &scratch);
    const Share columns = fetch(down, INNER_WIDTH, min(ITEM / DOWN_TEAM, PANELS - 1U),
                                slice * SLICE, SLICE, DOWN_TEAM);
    if (ITEM % TEAM == 0) {
        inner[ITEM / TEAM] = swiglu(sum * norm_scale(&input));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    write_part(columns, down, INNER_WIDTH, 0, 1, inner, work->slice_parts + (1 + slice) * VECTORS,
               &scratch);
}
