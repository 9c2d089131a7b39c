#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define LARGEST_GROUP 101

__kernel void smallest_of_group(__global const int* values, __global int* result,
                                const uint count) {
    __local int lowest[LARGEST_GROUP];  // Enough, even for sub-groups of one.
    const size_t i = get_global_id(0);
    // TODO
}
