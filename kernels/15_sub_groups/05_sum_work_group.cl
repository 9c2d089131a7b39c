/// Chapter 9's sum_tree, with the driver's own reduction, which needs no local memory from us.
__kernel void sum_work_group(__global const float* values, const uint count,
                             __global float* tile_sums, __local float* unused) {
    const uint size = get_local_size(0);
    const uint i = get_group_id(0) * size * 2 + get_local_id(0);
    const float left = i < count ? values[i] : 0.0f;
    const float right = i + size < count ? values[i + size] : 0.0f;

    const float sum = work_group_reduce_add(left + right);
    if (get_local_id(0) == 0) {
        tile_sums[get_group_id(0)] = sum;
    }
}
