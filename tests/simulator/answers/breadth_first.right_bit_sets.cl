// No list: the nodes that have been seen, and those of the next distance, are sets of bits. Each
// work-item owns one word of them, and the links are copied to local memory first.
#define WORDS 96

__kernel void search(__global const int* links, __global int* distances, int count, int start, int most_steps) {
    __local short near[4 * 2500];
    __local uint next[WORDS];
    const int me = get_local_id(0);
    for (int i = me; i < count; i += WORDS) vstore4(convert_short4(vload4(i, links)), i, near);
    for (int i = me; i < count; i += WORDS) distances[i] = -1;
    next[me] = me == start % WORDS ? 1U << start / WORDS : 0;
    uint seen = 0;
    for (int steps = 0; steps <= most_steps; ++steps) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        uint fresh = next[me] & ~seen;
        seen |= fresh;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (; fresh != 0; fresh &= fresh - 1) {
            const int node = (31 - clz(fresh & -fresh)) * WORDS + me;
            distances[node] = steps;
            for (int i = 4 * node; i < 4 * node + 4; ++i) {
                if (near[i] != -1) atomic_or(&next[near[i] % WORDS], 1U << near[i] / WORDS);
            }
        }
    }
}

void plan(__global const int* links, __global int* distances, int count, int start, int most_steps) {
    launch(search, range(WORDS), range(WORDS), links, distances, count, start, most_steps);
}
