// [begin count]
/// Counts the four bytes of `word` into one copy of the bins. The copies are interleaved: a bin's
/// COPIES counters are adjacent, so each copy lies in a bank of its own. The host defines COPIES.
void count_word(const uint word, __local uint* copy) {
    atomic_inc(&copy[(word & 255) * COPIES]);
    atomic_inc(&copy[((word >> 8) & 255) * COPIES]);
    atomic_inc(&copy[((word >> 16) & 255) * COPIES]);
    atomic_inc(&copy[(word >> 24) * COPIES]);
}
// [end count]

/// Like count_local, but a load brings 16 bytes, and the group keeps COPIES copies of its bins.
/// Any number of groups covers all the bytes.
__kernel void count_wide(__global const uchar* bytes, const uint count, __global uint* bins,
                         __local uint* ours) {
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);
    for (uint i = id; i < 256 * COPIES; i += size) {
        ours[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // [begin loop]
    __local uint* copy = ours + id % COPIES;
    __global const uint4* blocks = (__global const uint4*)bytes;
    const uint stride = get_global_size(0);
    for (uint i = get_global_id(0); i < count / 16; i += stride) {
        const uint4 words = blocks[i];
        count_word(words.x, copy);
        count_word(words.y, copy);
        count_word(words.z, copy);
        count_word(words.w, copy);
    }
    for (uint i = count / 16 * 16 + get_global_id(0); i < count; i += stride) {
        atomic_inc(&copy[bytes[i] * COPIES]);  // Fewer than 16 bytes are left.
    }
    // [end loop]
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = id; bin < 256; bin += size) {
        uint sum = 0;
        for (uint k = 0; k < COPIES; ++k) {
            sum += ours[bin * COPIES + (bin + k) % COPIES];  // Neighbours start in different banks.
        }
        atomic_add(&bins[bin], sum);
    }
}
