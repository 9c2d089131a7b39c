#define GROUP 16  // The checker launches groups of this size.

__kernel void coldest_cell(__global const float* cells, __global uint* coldest, const uint count) {
    __local float values[GROUP];
    __local uint places[GROUP];
    const uint me = get_local_id(0);
    const uint i = get_global_id(0);
    // TODO
}
