#define GROUP 64  // The checker launches groups of this size.

__kernel void sum_by_key(__global const uint* keys, __global const int* values,
                         __global int* totals, const uint count) {
    __local uint our_keys[GROUP];
    __local int sums[GROUP];
    const uint id = get_local_id(0);
    const uint i = get_global_id(0);
    const uint key = i < count ? keys[i] : UINT_MAX;  // No real key, so it ends the last run.
    our_keys[id] = key;
    sums[id] = i < count ? values[i] : 0;

    for (uint reach = 1; reach < GROUP; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const int left = id >= reach && our_keys[id - reach] == key ? sums[id - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[id] += left;
    }

    if (i < count && (id == GROUP - 1 || our_keys[id + 1] != key)) {
        atomic_add(&totals[key], sums[id]);
    }
}
