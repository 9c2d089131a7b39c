#ifdef cl_khr_subgroups  // OpenCL C 2.0 has sub-groups only as this extension.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// [begin sum]
/// Adds up one value from each work-item of a group of any size, and gives all of them the sum.
/// Every work-item must call this. `sums` holds a float for each sub-group.
float sum_by_sub_groups(const float mine, __local float* sums) {
    const uint lane = get_sub_group_local_id();
    const uint lanes = sub_group_reduce_add(1U);  // Each lane adds 1, which counts the lanes.
    const float ours = sub_group_reduce_add(mine);
    if (lane == 0) {
        sums[get_sub_group_id()] = ours;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    float partial = 0.0f;  // There can be more sub-groups than lanes.
    for (uint other = lane; other < get_num_sub_groups(); other += lanes) {
        partial += sums[other];
    }
    return sub_group_reduce_add(partial);
}
// [end sum]

/// Chapter 9's sum_tree, with one barrier.
__kernel void sum_sub_group(__global const float* values, const uint count,
                            __global float* tile_sums, __local float* sums) {
    const uint size = get_local_size(0);
    const uint i = get_group_id(0) * size * 2 + get_local_id(0);
    const float left = i < count ? values[i] : 0.0f;
    const float right = i + size < count ? values[i + size] : 0.0f;

    const float sum = sum_by_sub_groups(left + right, sums);
    if (get_local_id(0) == 0) {
        tile_sums[get_group_id(0)] = sum;
    }
}
