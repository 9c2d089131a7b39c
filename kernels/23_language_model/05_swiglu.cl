/// The middle of the feed-forward layer. A token's row of `gate_up` holds `width8` float8s from the
/// gate matrix, and then as many from the up matrix. A work-item computes one float8 of `out`.
__kernel void swiglu(__global const float8* gate_up, __global float8* out, const uint width8,
                     const uint tokens) {
    const uint token = get_global_id(0) / width8;
    const uint i = get_global_id(0) % width8;
    if (token < tokens) {
        const float8 gate = gate_up[2 * token * width8 + i];
        const float8 up = gate_up[(2 * token + 1) * width8 + i];
        out[token * width8 + i] = gate / (1.0f + exp(-gate)) * up;
    }
}
