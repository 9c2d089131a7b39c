// Needs: cpu_product.cl and cpu_attention.cl
// Every step of the model but attention, for CPUs. Dimension 1 of a range counts the tiles of
// tokens. A step divides a matrix's panels among `tasks` groups.
//
// Between layers, a token's vector is the sum of several parts, stored as [part][token][WIDTH].

#define FIRST_TOKEN ((int)get_group_id(1) * TOKENS)
#define ALL_TOKENS ((int)get_num_groups(1) * TOKENS)

/// Adds up `count` parts for TOKENS tokens, and puts their RMS normalisation into `tile`. Also
/// writes the sums to `sums`, unless that is null. `stride` is the vectors from a part to the next.
void normalise(__local Vector* tile, __global const Vector* parts, int count, int stride,
               __global const Vector* norm, __global Vector* sums) {
    for (int token = 0; token < TOKENS; ++token) {
        Vector squares = 0.0f;
        for (int i = 0; i < VECTORS; ++i) {
            Vector sum = 0.0f;
#pragma unroll 1
            for (int part = 0; part < count; ++part) {
                sum += parts[part * stride + token * VECTORS + i];
            }
            if (sums) {
                sums[token * VECTORS + i] = sum;
            }
            squares += sum * sum;
            tile[tile_index(token, i * LANES) / LANES] = sum * norm[i];
        }
        const float scale = rsqrt(sum_of_lanes(squares) / WIDTH + NORM_EPSILON);
        for (int i = 0; i < VECTORS; ++i) {
            tile[tile_index(token, i * LANES) / LANES] *= scale;
        }
    }
}

/// Writes LANES elements of a key, from element `i` on.
void store_key(Vector key, __global half* keys, int position, int i) {
    ushort bits[LANES];
    store_halves(key, 0, (half*)bits);
    for (int lane = 0; lane < LANES; ++lane) {
        ((__global ushort*)keys)[key_index(position, i + lane)] = bits[lane];
    }
}

/// Step 1 of a layer: the norm, the query, the key and the value, RoPE, and the cache. A panel
/// has rows from the first half of a head, and the rows of the second half that turn with them.
void project_task(int task, int tasks, __local Vector* tile, __global const Vector* parts,
                  int part_count, __global const Vector* norm, __global const Block* matrix,
                  __global const Pair* turns, int first_position, __global Vector* residual,
                  __global float* queries, __global half* keys, __global half* values,
                  int capacity) {
    normalise(tile, parts + FIRST_TOKEN * VECTORS, part_count, ALL_TOKENS * VECTORS, norm,
              task == 0 ? residual + FIRST_TOKEN * VECTORS : 0);

    const int in_head = HEAD_SIZE / (2 * LANES);
    const int panels = (HEADS + 2 * KEY_VALUE_HEADS) * in_head;
    for (int panel = panels * task / tasks; panel < panels * (task + 1) / tasks; ++panel) {
        Pair sums[TOKENS];
        multiply(sums, matrix + panel * (WIDTH / 32), WIDTH / 32, (__local float*)tile);
        const int head = panel / in_head;
        const int i = panel % in_head * LANES;
        for (int token = 0; token < TOKENS; ++token) {
            const int position = first_position + FIRST_TOKEN + token;
            const Pair sum = sums[token];
            const Pair turn = turns[position * in_head + panel % in_head];  // Cosines and sines.
            const Pair turned = {sum.first * turn.first - sum.second * turn.second,
                                 sum.first * turn.second + sum.second * turn.first};
            if (head < HEADS) {
                __global float* query =
                    queries + ((FIRST_TOKEN + token) * HEADS + head) * HEAD_SIZE;
                const float scale = rsqrt((float)HEAD_SIZE);
                store_vector(turned.first * scale, 0, query + i);
                store_vector(turned.second * scale, 0, query + i + HEAD_SIZE / 2);
            } else if (head < HEADS + KEY_VALUE_HEADS) {
                __global half* cache = keys + (head - HEADS) * capacity * HEAD_SIZE;
                store_key(turned.first, cache, position, i);
                store_key(turned.second, cache, position, i + HEAD_SIZE / 2);
            } else {
                __global half* value =
                    values + ((head - HEADS - KEY_VALUE_HEADS) * capacity + position) * HEAD_SIZE;
                store_halves(sum.first, 0, value + i);
                store_halves(sum.second, 0, value + i + HEAD_SIZE / 2);
            }
        }
    }
}

/// Step 3: joins attention's results for `pieces` pieces of the text, multiplies by the output
/// matrix, adds the residual, and writes part 0. `softmaxes` has each largest score and total.
void add_attention_task(int task, int tasks, __local Vector* tile, __global const Vector* mixed,
                        __global const float2* softmaxes, int pieces, __global const Block* matrix,
                        __global const Pair* residual, __global Pair* parts) {
    for (int i = 0; i < TOKENS * QUERY_WIDTH / LANES; ++i) {
        const int at = FIRST_TOKEN * QUERY_WIDTH / LANES + i;
        const int head = at / (HEAD_SIZE / LANES);
        float2 joined = softmaxes[head];
        Vector sum = mixed[at];
#pragma unroll 1
        for (int piece = 1; piece < pieces; ++piece) {
            const float2 next = softmaxes[piece * ALL_TOKENS * HEADS + head];
            const float largest = max(joined.x, next.x);
            const float2 scales = exp((float2)(joined.x, next.x) - largest);
            sum = sum * scales.x + mixed[piece * ALL_TOKENS * QUERY_WIDTH / LANES + at] * scales.y;
            joined = (float2)(largest, joined.y * scales.x + next.y * scales.y);
        }
        tile[tile_index(i * LANES / QUERY_WIDTH, i * LANES % QUERY_WIDTH) / LANES] =
            sum * (1.0f / joined.y);
    }

    const int panels = WIDTH / (2 * LANES);
    for (int panel = panels * task / tasks; panel < panels * (task + 1) / tasks; ++panel) {
        Pair sums[TOKENS];
        multiply(sums, matrix + panel * (QUERY_WIDTH / 32), QUERY_WIDTH / 32, (__local float*)tile);
        for (int token = 0; token < TOKENS; ++token) {
            const int at = (FIRST_TOKEN + token) * panels + panel;
            parts[at].first = residual[at].first + sums[token].first;
            parts[at].second = residual[at].second + sums[token].second;
        }
    }
}

// [begin feed_forward]
/// Step 4: the whole feed-forward layer. Task t computes SLICE of the inner numbers, multiplies
/// them by its own columns of `down`, and writes part t + 1. So no task needs another's results.
void feed_forward_task(int task, __local Vector* tile, __global Pair* parts,
                       __global const Vector* norm, __global const Block* gate_and_up,
                       __global const Block* down) {
    __local Vector* inner = tile + TOKENS * VECTORS;
    const int panels = WIDTH / (2 * LANES);
    normalise(tile, (__global Vector*)(parts + FIRST_TOKEN * panels), 1, 0, norm, 0);

    const int start = task * SLICE;
    const int count = INNER_WIDTH % SLICE == 0 ? SLICE : min(SLICE, INNER_WIDTH - start);
    Pair sums[TOKENS];
    for (int i = 0; i < count; i += LANES) {
        multiply(sums, gate_and_up + (start + i) / LANES * (WIDTH / 32), WIDTH / 32,
                 (__local float*)tile);
        for (int token = 0; token < TOKENS; ++token) {
            const Vector gate = sums[token].first;
            inner[tile_index(token, i) / LANES] = gate / (1.0f + exp(-gate)) * sums[token].second;
        }
    }

    __global Pair* part = parts + ((task + 1) * ALL_TOKENS + FIRST_TOKEN) * panels;
    for (int panel = 0; panel < panels; ++panel) {
        multiply(sums, down + (panel * INNER_WIDTH + start) / 32, count / 32,
                 (__local float*)inner);
        for (int token = 0; token < TOKENS; ++token) {
            part[token * panels + panel] = sums[token];
        }
    }
}
// [end feed_forward]

#if TOKENS == 1
/// The last norm and the logits, for one of the `tokens` that `parts` holds.
__kernel FIXED_GROUP void score_tokens(__global const Vector* parts, int part_count, int token,
                                       int tokens, __global const Vector* norm,
                                       __global const Block* embeddings, int panels,
                                       __global Pair* logits) {
    __local Vector tile[VECTORS];
    normalise(tile, parts + token * VECTORS, part_count, tokens * VECTORS, norm, 0);

    const int task = get_group_id(0);
    const int tasks = get_num_groups(0);
    for (int panel = panels * task / tasks; panel < panels * (task + 1) / tasks; ++panel) {
        Pair sum;
        multiply(&sum, embeddings + panel * (WIDTH / 32), WIDTH / 32, (__local float*)tile);
        logits[panel] = sum;
    }
}
#endif
