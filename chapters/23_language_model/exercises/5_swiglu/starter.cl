__kernel void swiglu(__global const float8* gate_up, __global float8* out, const uint width8,
                     const uint tokens) {
    const uint token = get_global_id(0) / width8;
    const uint i = get_global_id(0) % width8;

    // Compute element i of this token's row of `out`, if there is such a token.
}
