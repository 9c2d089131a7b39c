// [begin count]
/// Counts the four bytes of `word` into one copy of the bins. The copies are interleaved: a bin's
/// COPIES counters stand side by side, each in a bank of its own.
void count_word(const uint word, __local uint* copy) {
    atomic_inc(&copy[(word & 255) * COPIES]);
    atomic_inc(&copy[((word >> 8) & 255) * COPIES]);
    atomic_inc(&copy[((word >> 16) & 255) * COPIES]);
    atomic_inc(&copy[(word >> 24) * COPIES]);
}
// [end count]

/// Like count_local, but a load brings 16 bytes, and the group keeps COPIES copies of its bins.
/// PER_ITEM is a multiple of 16.
__kernel void count_wide(__global const uchar* bytes, const uint count, __global uint* bins,
                         __local uint* ours) {
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);
    const uint start = get_group_id(0) * size * PER_ITEM;

    for (uint i = id; i < 256 * COPIES; i += size) {
        ours[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // [begin loop]
    __local uint* copy = ours + id % COPIES;
    if (start + size * PER_ITEM <= count) {
        __global const uint4* tile = (__global const uint4*)(bytes + start);
#pragma unroll 4
        for (uint row = 0; row < PER_ITEM / 16; ++row) {
            const uint4 words = tile[row * size + id];
            count_word(words.x, copy);
            count_word(words.y, copy);
            count_word(words.z, copy);
            count_word(words.w, copy);
        }
    } else {
        for (uint i = start + id; i < count; i += size) {
            atomic_inc(&copy[bytes[i] * COPIES]);
        }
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
