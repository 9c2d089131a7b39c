#define GROUP 64  // The checker launches groups of this size.

__kernel void sum_by_key(__global const uint* keys, __global const int* values,
                         __global int* totals, const uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        atomic_add(&totals[keys[i]], values[i]);
    }
}
