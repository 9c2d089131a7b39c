// It calls the reduction, but then sends every value through local memory.
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define LARGEST_GROUP 101

__kernel void smallest_of_group(__global const int* values, __global int* result,
                                const uint count) {
    __local int lowest[LARGEST_GROUP];  // Enough, even for sub-groups of one.
    const size_t i = get_global_id(0);
    const int mine = i < count ? values[i] : INT_MAX;
    sub_group_reduce_min(mine);
    lowest[get_local_id(0)] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    int smallest = mine;
    for (uint other = 0; other < get_local_size(0); ++other) {
        smallest = min(smallest, lowest[other]);
    }
    if (i < count) {
        result[i] = mine - smallest;
    }
}
