__kernel void uniform_border(__global const int* counts, __global int* common, const int size) {
    __local int lowest;
    __local int highest;
    __global const int* block = counts + get_group_id(0) * size * size;
    const int me = get_local_id(0);
    // TODO: the group has get_local_size(0) work-items, which may be more or fewer than `size`.
}
