__kernel void next_level(__global const int* blocks, __global const int* common, __global int* next,
                         __global uint* waiting, const uint count) {
    // TODO
}
