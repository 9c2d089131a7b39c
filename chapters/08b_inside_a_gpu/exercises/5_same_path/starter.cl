#define GROUP 64  // The checker launches groups of this size: two warps.
#define ROUNDS 12

uint mix_even(uint value) {
    for (uint turn = 0; turn < ROUNDS; ++turn) {
        value = (value >> 3) + value * 9;
    }
    return value;
}

uint mix_odd(uint value) {
    for (uint turn = 0; turn < ROUNDS; ++turn) {
        value = (value * 5) ^ (turn + 1);
    }
    return value;
}

__kernel void same_path(__global const uint* in, __global uint* out, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        if (i % 2 == 0) {
            out[i] = mix_even(in[i]);
        } else {
            out[i] = mix_odd(in[i]);
        }
    }
}
