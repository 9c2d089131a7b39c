/// For CPUs: a group is one work-item, which counts a tile of PER_ITEM bytes in order. Nobody
/// else touches its COPIES copies of the bins, so it needs no atomics until the end.
__kernel void count_solo(__global const uchar* bytes, const uint count, __global uint* bins,
                         __local uint* mine) {
    for (uint i = 0; i < 256 * COPIES; ++i) {
        mine[i] = 0;
    }

    // [begin loop]
    uint i = get_global_id(0) * PER_ITEM;
    const uint end = min(i + PER_ITEM, count);
    for (; i + 8 <= end; i += 8) {
        const uint2 words = *(__global const uint2*)(bytes + i);
#pragma unroll
        for (uint k = 0; k < 8; ++k) {
            const uint word = k < 4 ? words.x : words.y;
            __local uint* copy = mine + k % COPIES;  // Equal bytes in a row use different copies.
            ++copy[((word >> (k % 4 * 8)) & 255) * COPIES];
        }
    }
    for (; i < end; ++i) {
        ++mine[bytes[i] * COPIES];
    }
    // [end loop]

    for (uint bin = 0; bin < 256; ++bin) {
        uint sum = 0;
        for (uint k = 0; k < COPIES; ++k) {
            sum += mine[bin * COPIES + k];
        }
        atomic_add(&bins[bin], sum);
    }
}
