__kernel void flip_keys(__global const uint* keys, const uint count, const uint is_float,
                        const uint undo, __global uint* new_keys) {
    // TODO
}
