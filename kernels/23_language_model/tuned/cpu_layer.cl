// Needs: cpu_steps.cl
// The kernels that run a layer's tasks: one launch for each step, or one for the whole layer.

/// Step 1. Each group along dimension 0 takes one task.
__kernel FIXED_GROUP void project(__global const Vector* parts, int part_count,
                                  __global const Vector* norm, __global const Block* matrix,
                                  __global const Pair* turns, int first_position,
                                  __global Vector* residual, __global float* queries,
                                  __global half* keys, __global half* values, int capacity) {
    __local Vector tile[TOKENS * VECTORS];
    project_task(get_group_id(0), get_num_groups(0), tile, parts, part_count, norm, matrix, turns,
                 first_position, residual, queries, keys, values, capacity);
}

/// Step 3.
__kernel FIXED_GROUP void add_attention(__global const Vector* mixed,
                                        __global const float2* softmaxes, int pieces,
                                        __global const Block* matrix, __global const Pair* residual,
                                        __global Pair* parts) {
    __local Vector tile[TOKENS * QUERY_WIDTH / LANES];
    add_attention_task(get_group_id(0), get_num_groups(0), tile, mixed, softmaxes, pieces, matrix,
                       residual, parts);
}

/// Step 4.
__kernel FIXED_GROUP void feed_forward(__global Pair* parts, __global const Vector* norm,
                                       __global const Block* gate_and_up,
                                       __global const Block* down) {
    __local Vector tile[TOKENS * (WIDTH + SLICE) / LANES];
    feed_forward_task(get_group_id(0), tile, parts, norm, gate_and_up, down);
}

#if defined(HAS_BUILTINS) && TOKENS == 1
#define PATIENCE 1000000  // So many waits take about a millisecond.

/// All three are 0 between launches.
typedef struct {
    int taken;
    int finished;
    int groups_gone;
} Counters;

// [begin take_task]
/// Returns the number of the next task, once all the tasks of the earlier steps are finished.
/// `ends` has the number that follows each step's last task. Returns -1 if no task is left, or
/// after a long wait. That is safe: the group that it waited for will come for the next task.
int take_task(__global Counters* counters, int4 ends) {
    for (int waits = 0; waits < PATIENCE;) {
        const int task = __atomic_load_n(&counters->taken, __ATOMIC_RELAXED);
        if (task == ends.w) {
            break;
        }
        const int4 earlier = task >= ends ? ends : 0;
        const int needed = max(max(earlier.x, earlier.y), earlier.z);
        if (__atomic_load_n(&counters->finished, __ATOMIC_ACQUIRE) < needed) {
            ++waits;
        } else if (atomic_cmpxchg(&counters->taken, task, task + 1) == task) {
            return task;
        }
    }
    return -1;
}
// [end take_task]

/// All four steps for one token on a CPU, with one group for each core. Steps 1 and 3 have `tasks`
/// tasks each. The other parameters are those of the four kernels.
__kernel FIXED_GROUP void whole_layer(
    __global Counters* counters, int tasks, __global Vector* parts, int part_count,
    __global const Vector* attention_norm, __global const Block* query_key_value,
    __global const Block* output, __global const Vector* feed_forward_norm,
    __global const Block* gate_and_up, __global const Block* down, __global const Pair* turns,
    int position, __global Vector* residual, __global Vector* queries, __global half* keys,
    __global half* values, int capacity, int pieces, int piece_length, __global Vector* mixed,
    __global float2* softmaxes) {
    __local Vector tile[(WIDTH + SLICE > QUERY_WIDTH ? WIDTH + SLICE : QUERY_WIDTH) / LANES];
    const int sets = (SHARERS + ROWS - 1) / ROWS;
    int4 ends = tasks;
    ends.y = ends.x + sets * KEY_VALUE_HEADS * pieces;
    ends.z = ends.y + tasks;
    ends.w = ends.z + (INNER_WIDTH + SLICE - 1) / SLICE;

    for (int task = take_task(counters, ends); task >= 0; task = take_task(counters, ends)) {
        if (task < ends.x) {
            project_task(task, tasks, tile, parts, part_count, attention_norm, query_key_value,
                         turns, position, residual, (__global float*)queries, keys, values,
                         capacity);
        } else if (task < ends.y) {
            const int i = task - ends.x;
            attend_task(i % sets, i / sets % KEY_VALUE_HEADS, i / sets / KEY_VALUE_HEADS, queries,
                        keys, values, capacity, position, 1, piece_length, mixed, softmaxes);
        } else if (task < ends.z) {
            add_attention_task(task - ends.y, tasks, tile, mixed, softmaxes, pieces, output,
                               (__global Pair*)residual, (__global Pair*)parts);
        } else {
            feed_forward_task(task - ends.z, tile, (__global Pair*)parts, feed_forward_norm,
                              gate_and_up, down);
        }
        __atomic_fetch_add(&counters->finished, 1, __ATOMIC_RELEASE);
    }
    if (__atomic_add_fetch(&counters->groups_gone, 1, __ATOMIC_ACQ_REL) == get_num_groups(0)) {
        counters->taken = counters->finished = counters->groups_gone = 0;
    }
}
#endif
