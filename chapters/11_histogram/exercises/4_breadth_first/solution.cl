#define GROUP 128
#define MOST_NODES 2500

// One group does the whole search, so a barrier can separate one distance from the next.
__kernel void search(__global const int* links, __global int* distances, int count, int start,
                     int most_steps) {
    __local int reached[MOST_NODES];  // The nodes, in the order of their distances.
    __local int length;
    const int me = get_local_id(0);

    for (int node = me; node < count; node += GROUP) {
        distances[node] = node == start ? 0 : -1;
    }
    if (me == 0) {
        reached[0] = start;
        length = 1;
    }

    int first = 0;
    for (int steps = 0; steps < most_steps; ++steps) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const int end = length;
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read the length before any of them appends.

        // Each link of the nodes from `first` to `end` gets a work-item.
        for (int i = 4 * first + me; i < 4 * end; i += GROUP) {
            const int to = links[4 * reached[i / 4] + i % 4];
            if (to != -1 && atomic_cmpxchg(&distances[to], -1, steps + 1) == -1) {
                reached[atomic_inc(&length)] = to;
            }
        }
        first = end;
    }
}

void plan(__global const int* links, __global int* distances, int count, int start,
          int most_steps) {
    launch(search, range(GROUP), range(GROUP), links, distances, count, start, most_steps);
}
