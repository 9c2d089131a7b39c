__kernel void evens_first(__global const uint* values, __global const uint* evens_before,
                          __global uint* ordered, const uint evens, const uint count) {
    // TODO
}
