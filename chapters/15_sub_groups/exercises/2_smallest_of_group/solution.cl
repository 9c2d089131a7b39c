#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define LARGEST_GROUP 101

__kernel void smallest_of_group(__global const int* values, __global int* result,
                                const uint count) {
    __local int lowest[LARGEST_GROUP];  // Enough, even for sub-groups of one.
    const size_t i = get_global_id(0);
    const uint lane = get_sub_group_local_id();
    const int mine = i < count ? values[i] : INT_MAX;
    const int ours = sub_group_reduce_min(mine);
    if (lane == 0) {
        lowest[get_sub_group_id()] = ours;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint lanes = sub_group_reduce_add(1U);  // Each lane counts itself.
    int share = INT_MAX;
    for (uint other = lane; other < get_num_sub_groups(); other += lanes) {
        share = min(share, lowest[other]);
    }
    const int smallest = sub_group_reduce_min(share);
    if (i < count) {
        result[i] = mine - smallest;
    }
}
