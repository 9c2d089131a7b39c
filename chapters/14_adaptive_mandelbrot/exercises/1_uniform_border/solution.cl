__kernel void uniform_border(__global const int* counts, __global int* common, const int size) {
    __local int lowest;
    __local int highest;
    __global const int* block = counts + get_group_id(0) * size * size;
    const int me = get_local_id(0);
    if (me == 0) {
        lowest = INT_MAX;
        highest = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = me; i < size; i += get_local_size(0)) {
        const int top = block[i];
        const int bottom = block[(size - 1) * size + i];
        const int left = block[i * size];
        const int right = block[i * size + size - 1];
        atomic_min(&lowest, min(min(top, bottom), min(left, right)));
        atomic_max(&highest, max(max(top, bottom), max(left, right)));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (me == 0) {
        common[get_group_id(0)] = lowest == highest ? lowest : -1;
    }
}
