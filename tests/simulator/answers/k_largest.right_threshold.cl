// No rounds: the k-th largest of 128 maxima is a threshold, and the few values above it are ranked.
#define SHARES 128

__kernel void threshold(__global const int* values, __global int* limit, __global int* kept, uint count, uint k) {
    __local int maxima[SHARES];
    const uint me = get_local_id(0);
    int best = INT_MIN;
    for (uint i = me; i < count; i += SHARES) best = max(best, values[i]);
    maxima[me] = best;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint rank = 0;
    for (uint i = 0; i < SHARES; ++i) rank += maxima[i] > best || (maxima[i] == best && i < me);
    if (rank == k - 1) {
        *limit = best;
        *kept = 0;
    }
}

__kernel void filter(__global const int* values, __global const int* limit, __global int* kept,
                     __global int* above, uint count) {
    const int least = *limit;
    for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
        if (values[i] > least) above[atomic_inc(kept)] = values[i];
    }
}

__kernel void place(__global const int* above, __global const int* limit, __global const int* kept,
                    __global int* largest, uint k) {
    const uint count = *kept;
    for (uint me = get_global_id(0); me < max(count, k); me += get_global_size(0)) {
        const int mine = me < count ? above[me] : *limit;
        uint rank = me < count ? 0 : me;
        for (uint i = 0; me < count && i < count; ++i) rank += above[i] > mine || (above[i] == mine && i < me);
        if (rank < k) largest[rank] = mine;
    }
}

void plan(__global const int* values, __global int* largest, uint count, uint k) {
    __global int* limit = create_buffer(sizeof(int));
    __global int* kept = create_buffer(sizeof(int));
    __global int* above = create_buffer(count * sizeof(int));
    launch(threshold, range(SHARES), range(SHARES), values, limit, kept, count, k);
    launch(filter, range(512), range(256), values, limit, kept, above, count);
    launch(place, range(64), range(64), above, limit, kept, largest, k);
}
