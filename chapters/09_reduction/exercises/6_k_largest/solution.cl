#define GROUP 128

// A value and its index as one number. Keys are in the order of their values, and no two are equal.
// upsample joins two numbers of 32 bits into a long. The first gives the upper half.
long key_of(int value, uint index) {
    return upsample(value, index + 1);
}

// The largest key below `limit` in this work-item's share of the values, or LONG_MIN if there is
// none.
long largest_in_share(__global const int* values, uint count, long limit) {
    long best = LONG_MIN;
    for (uint i = get_local_id(0); i < count; i += GROUP) {
        const long key = key_of(values[i], i);
        best = key < limit ? max(best, key) : best;
    }
    return best;
}

// Every work-item of the group gets the largest of their keys.
long largest_in_group(long key, __local long* keys) {
    const uint me = get_local_id(0);
    keys[me] = key;
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < active) {
            keys[me] = max(keys[me], keys[me + active]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const long winner = keys[0];
    barrier(CLK_LOCAL_MEM_FENCE);  // The next call overwrites keys[0].
    return winner;
}

// After each round, only the work-item that has won looks at its share again.
__kernel void find_all(__global const int* values, __global int* largest, uint count, uint k) {
    __local long keys[GROUP];
    long mine = largest_in_share(values, count, LONG_MAX);
    for (uint place = 0; place < k; ++place) {
        if (largest_in_group(mine, keys) == mine) {
            largest[place] = mine >> 32;
            mine = largest_in_share(values, count, mine);
        }
    }
}

void plan(__global const int* values, __global int* largest, uint count, uint k) {
    launch(find_all, range(GROUP), range(GROUP), values, largest, count, k);
}
