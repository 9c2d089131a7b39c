// Needs: panels.cl
// Step 2 of a layer, for CPUs. A work-item takes ROWS queries that share their keys and values,
// and one piece of the text. It goes through that piece KEY_RUN positions at a time.

#define RUN_VECTORS (KEY_RUN / LANES)

/// Where one head's cache keeps element `i` of a key. The keys of KEY_RUN positions are stored
/// together: element 0 of each, then element 1 of each, and so on.
int key_index(int position, int i) {
    return (position / KEY_RUN * HEAD_SIZE + i) * KEY_RUN + position % KEY_RUN;
}

/// Adds the product of ROWS rows of floats and `depth` rows of KEY_RUN halves to `sums`.
__attribute__((always_inline)) void add_product(Vector sums[ROWS][RUN_VECTORS], const float* left,
                                                int left_stride, __global const half* right,
                                                int right_stride, int depth) {
    for (int i = 0; i < depth; ++i, right += right_stride) {
#pragma unroll
        for (int v = 0; v < RUN_VECTORS; ++v) {
            const Vector halves = load_halves(v, right);
#pragma unroll
            for (int row = 0; row < ROWS; ++row) {
                sums[row][v] += left[row * left_stride + i] * halves;
            }
        }
    }
}

/// Takes one set of ROWS queries of key-value head `shared`. For each query, it writes the largest
/// score, the softmax's total, and the weighted sum of values before the division by that.
void attend_task(int set, int shared, int piece, __global const Vector* queries,
                 __global const half* keys, __global const half* values, int capacity,
                 int first_position, int tokens, int piece_length, __global Vector* mixed,
                 __global float2* softmaxes) {
    keys += shared * capacity * HEAD_SIZE;
    values += shared * capacity * HEAD_SIZE;

    int heads[ROWS];      // Counted over all the tokens.
    int positions[ROWS];  // Of the queries.
    float largest[ROWS];
    Vector totals[ROWS];
    Vector query[ROWS][HEAD_SIZE / LANES];
    Vector out[ROWS][HEAD_SIZE / LANES];
    for (int row = 0; row < ROWS; ++row) {
        // Rows past the last query repeat it.
        const int number = min(set * ROWS + row, tokens * SHARERS - 1);
        heads[row] = number / SHARERS * HEADS + shared * SHARERS + number % SHARERS;
        positions[row] = first_position + number / SHARERS;
        largest[row] = -FLT_MAX;
        totals[row] = 0.0f;
        for (int v = 0; v < HEAD_SIZE / LANES; ++v) {
            query[row][v] = queries[heads[row] * (HEAD_SIZE / LANES) + v];
            out[row][v] = 0.0f;
        }
    }

    const int end = min((piece + 1) * piece_length, positions[ROWS - 1] + 1);
    for (int start = piece * piece_length; start < end; start += KEY_RUN) {
        Vector scores[ROWS][RUN_VECTORS] = {{(Vector)(0.0f)}};
        add_product(scores, (float*)query, HEAD_SIZE, keys + start * HEAD_SIZE, KEY_RUN, HEAD_SIZE);

        // Chapter 22's online softmax.
        Vector weights[ROWS][RUN_VECTORS];
        float shrink[ROWS];
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            Vector most = largest[row];
#pragma unroll
            for (int v = 0; v < RUN_VECTORS; ++v) {
                const Ints is_later = start + v * LANES + lane_numbers() > positions[row];
                weights[row][v] = is_later ? (Vector)(-INFINITY) : scores[row][v];
                most = max(most, weights[row][v]);
            }
            const float before = largest[row];
            largest[row] = largest_lane(most);
            shrink[row] = largest[row] == before ? 1.0f : exp(before - largest[row]);
        }
        for (int row = 0; row < ROWS; ++row) {
            totals[row] *= shrink[row];
            for (int v = 0; v < RUN_VECTORS; ++v) {
                weights[row][v] = exp(weights[row][v] - largest[row]);
                totals[row] += weights[row][v];
            }
        }

        for (int first = 0; first < HEAD_SIZE / LANES; first += RUN_VECTORS) {
            Vector sums[ROWS][RUN_VECTORS] = {{(Vector)(0.0f)}};
            add_product(sums, (float*)weights, KEY_RUN, values + start * HEAD_SIZE + first * LANES,
                        HEAD_SIZE, min(KEY_RUN, end - start));
#pragma unroll
            for (int i = 0; i < ROWS * RUN_VECTORS; ++i) {
                const int row = i / RUN_VECTORS;
                const int v = i % RUN_VECTORS;
                out[row][first + v] = out[row][first + v] * shrink[row] + sums[row][v];
            }
        }
    }

    for (int row = 0; row < ROWS; ++row) {
        const int head = piece * tokens * HEADS + heads[row];
        softmaxes[head] = (float2)(largest[row], sum_of_lanes(totals[row]));
        for (int v = 0; v < HEAD_SIZE / LANES; ++v) {
            mixed[head * (HEAD_SIZE / LANES) + v] = out[row][v];
        }
    }
}

/// The range is (sets of ROWS queries, key-value heads, pieces).
__kernel void attend_piece(__global const Vector* queries, __global const half* keys,
                           __global const half* values, int capacity, int first_position,
                           int tokens, int piece_length, __global Vector* mixed,
                           __global float2* softmaxes) {
    attend_task(get_global_id(0), get_global_id(1), get_global_id(2), queries, keys, values,
                capacity, first_position, tokens, piece_length, mixed, softmaxes);
}
