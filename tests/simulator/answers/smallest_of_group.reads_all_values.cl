// It calls the reduction, but then each work-item reads all the values of its group.
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

__kernel void smallest_of_group(__global const int* values, __global int* result,
                                const uint count) {
    const size_t i = get_global_id(0);
    const int mine = i < count ? values[i] : INT_MAX;
    int smallest = sub_group_reduce_min(mine);
    const size_t first = i - get_local_id(0);
    for (size_t other = first; other < first + get_local_size(0) && other < count; ++other) {
        smallest = min(smallest, values[other]);
    }
    if (i < count) {
        result[i] = mine - smallest;
    }
}
