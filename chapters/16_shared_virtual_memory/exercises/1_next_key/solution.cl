__kernel void next_key(__global const int* keys, __global const int* left,
                       __global const int* right, __global const int* wanted, __global int* found,
                       const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        const int least = wanted[i];
        int best = -1;
        for (int at = 0; at != -1;) {
            const int key = keys[at];
            if (key >= least) {
                best = key;
                at = left[at];
            } else {
                at = right[at];
            }
        }
        found[i] = best;
    }
}
