#define SIGN 0x80000000u

/// Turns the bits of `int` or `float` keys into unsigned keys that have the same order, or with
/// `undo` turns them back. `new_keys` may be `keys` itself.
__kernel void flip_keys(__global const uint* keys, const uint count, const uint is_float,
                        const uint undo, __global uint* new_keys) {
    const uint i = get_global_id(0);
    if (i < count) {
        const uint key = keys[i];
        // The first flip has changed the sign bit, so on the way back a 0 there means negative.
        const bool is_negative = undo ? key < SIGN : key >= SIGN;
        new_keys[i] = is_float && is_negative ? ~key : key ^ SIGN;
    }
}
