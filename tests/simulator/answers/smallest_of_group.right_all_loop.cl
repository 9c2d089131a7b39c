// One reduction, after which every work-item goes through the results of all the sub-groups.
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define LARGEST_GROUP 101

__kernel void smallest_of_group(__global const int* values, __global int* result,
                                const uint count) {
    __local int lowest[LARGEST_GROUP];  // Enough, even for sub-groups of one.
    const size_t i = get_global_id(0);
    const int mine = i < count ? values[i] : INT_MAX;
    const int ours = sub_group_reduce_min(mine);
    if (get_sub_group_local_id() == 0) {
        lowest[get_sub_group_id()] = ours;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int smallest = lowest[0];
    for (uint other = 0; other < get_num_sub_groups(); ++other) {
        if (lowest[other] < smallest) {
            smallest = lowest[other];
        }
    }
    if (i < count) {
        result[i] = mine - smallest;
    }
}
