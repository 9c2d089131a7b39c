#define GROUP 16  // The checker launches groups of this size.

__kernel void group_max(__global const int* values, __global int* largest, const uint count) {
    __local int best[GROUP];
    const size_t me = get_local_id(0);
    const size_t i = get_global_id(0);
    // TODO
}
