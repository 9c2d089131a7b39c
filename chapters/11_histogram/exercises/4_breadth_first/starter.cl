__kernel void begin(__global int* distances, int count, int start) {
    const int node = get_global_id(0);
    if (node < count) {
        distances[node] = node == start ? 0 : -1;
    }
}

// Each node at distance `steps` gives the next distance to its neighbours that have none yet.
__kernel void advance(__global const int* links, __global int* distances, int count, int steps) {
    const int node = get_global_id(0);
    // Another work-item may be writing this distance, so the read must be atomic too.
    // An atomic "or" with 0 changes nothing, and returns the value.
    if (node >= count || atomic_or(&distances[node], 0) != steps) {
        return;
    }
    for (int i = 4 * node; i < 4 * node + 4; ++i) {
        if (links[i] != -1) {
            atomic_cmpxchg(&distances[links[i]], -1, steps + 1);
        }
    }
}

void plan(__global const int* links, __global int* distances, int count, int start,
          int most_steps) {
    // The kernel, the range, the group size, and then the kernel's arguments.
    launch(begin, range(count), range(64), distances, count, start);
    for (int steps = 0; steps < most_steps; ++steps) {
        launch(advance, range(count), range(64), links, distances, count, steps);
    }
}
