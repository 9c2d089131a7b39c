__kernel void next_level(__global const int* blocks, __global const int* common, __global int* next,
                         __global uint* waiting, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count && common[i] == -1) {
        const uint first = atomic_add(waiting, 4);
        for (int part = 0; part < 4; ++part) {
            next[first + part] = 4 * blocks[i] + part;
        }
    }
}
