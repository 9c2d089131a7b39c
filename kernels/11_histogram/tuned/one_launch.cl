#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

/// Counts the four bytes of `word` into one copy of the bins. The copies are interleaved: a bin's
/// COPIES counters are adjacent, so each copy lies in a bank of its own. The host defines COPIES.
void count_word(const uint word, __local uint* copy) {
    atomic_inc(&copy[(word & 255) * COPIES]);
    atomic_inc(&copy[((word >> 8) & 255) * COPIES]);
    atomic_inc(&copy[((word >> 16) & 255) * COPIES]);
    atomic_inc(&copy[(word >> 24) * COPIES]);
}

// [begin tally]
/// Adds this group's count to a tally, whose upper half counts the groups that have done so. The
/// last of them writes the bin, and leaves the tally at zero for the next launch.
void add_to_tally(const uint count, __global ulong* tally, __global uint* bin) {
    const ulong mine = upsample(1U, count);
    const ulong now = atom_add(tally, mine) + mine;
    if (now >> 32 == get_num_groups(0)) {
        *bin = (uint)now;
        atom_xchg(tally, 0);
    }
}
// [end tally]

/// Like count_wide, but `bins` may hold anything at the start. The 256 `tallies` must be zero.
__kernel void count_one_launch(__global const uchar* bytes, const uint count,
                               __global ulong* tallies, __global uint* bins, __local uint* ours) {
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);
    for (uint i = id; i < 256 * COPIES; i += size) {
        ours[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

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
        atomic_inc(&copy[bytes[i] * COPIES]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = id; bin < 256; bin += size) {
        uint sum = 0;
        for (uint k = 0; k < COPIES; ++k) {
            sum += ours[bin * COPIES + (bin + k) % COPIES];
        }
        add_to_tally(sum, &tallies[bin], &bins[bin]);
    }
}
