// [begin work]
/// Even elements need one long computation, and odd elements another.
uint scramble(uint value, uint element) {
    if (element % 2 == 0) {
        for (int i = 0; i < ROUNDS; ++i) {
            value = value * value + (value >> 7);
        }
    } else {
        for (int i = 0; i < ROUNDS; ++i) {
            value = value * value - (value >> 9);
        }
    }
    return value;
}
// [end work]

// [begin kernels]
/// Work-item `i` takes element `i`, so every warp has both kinds.
__kernel void mixed(__global const uint* in, __global uint* out, uint count) {
    const uint element = get_global_id(0);
    if (element < count) {
        out[element] = scramble(in[element], element);
    }
}

/// Of each 64 elements, one warp takes the even ones and the next warp the odd ones.
__kernel void sorted(__global const uint* in, __global uint* out, uint count) {
    const uint i = get_global_id(0);
    const uint element = i / 64 * 64 + i % 32 * 2 + i / 32 % 2;
    if (element < count) {
        out[element] = scramble(in[element], element);
    }
}
// [end kernels]
