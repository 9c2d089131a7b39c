__kernel void scale_add(__global const int* x, __global const int* y, __global int* result,
                        const int factor, const uint count) {
    // TODO
}
