#ifdef cl_khr_subgroups  // OpenCL C 2.0 has sub-groups only as this extension.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// [begin shuffle]
/// Adds up one value from each lane, and lane 0 gets the sum. Every lane must call this.
float sum_by_shuffles(float sum) {
    const uint lane = get_sub_group_local_id();
    const uint lanes = sub_group_reduce_add(1U);
    for (uint reach = 1; reach < lanes; reach *= 2) {
        // Reading a lane that does not exist gives an undefined value, so limit the lane number.
        const float theirs = sub_group_shuffle(sum, min(lane + reach, lanes - 1));
        sum += lane + reach < lanes ? theirs : 0.0f;
    }
    return sum;
}
// [end shuffle]

/// Like sum_sub_group, with a tree of shuffles in place of the built-in reduction.
__kernel void sum_shuffle(__global const float* values, const uint count, __global float* tile_sums,
                          __local float* sums) {
    const uint size = get_local_size(0);
    const uint i = get_group_id(0) * size * 2 + get_local_id(0);
    const float left = i < count ? values[i] : 0.0f;
    const float right = i + size < count ? values[i + size] : 0.0f;

    const float ours = sum_by_shuffles(left + right);
    if (get_sub_group_local_id() == 0) {
        sums[get_sub_group_id()] = ours;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (get_local_id(0) == 0) {
        float sum = 0.0f;
        for (uint other = 0; other < get_num_sub_groups(); ++other) {
            sum += sums[other];
        }
        tile_sums[get_group_id(0)] = sum;
    }
}
