/// For CPUs: a group is one work-item, which counts one part of the bytes in order. No other
/// work-item uses its COPIES copies of the bins, so it needs no atomics until the end.
/// The host defines COPIES. Any number of work-items covers all the bytes.
__kernel void count_solo(__global const uchar* bytes, const uint count, __global uint* bins,
                         __local uint* mine) {
    for (uint i = 0; i < 256 * COPIES; ++i) {
        mine[i] = 0;
    }

    const size_t part = (count / get_global_size(0) / 16 + 1) * 16;
    size_t i = get_global_id(0) * part;
    const size_t end = min(i + part, (size_t)count);
    // [begin loop]
    for (; i + 16 <= end; i += 16) {
        __global const uint* block = (__global const uint*)(bytes + i);
        const uint words[4] = {block[0], block[1], block[2], block[3]};
#pragma unroll
        for (uint k = 0; k < 16; ++k) {
            __local uint* copy = mine + k % COPIES * 256;  // Adjacent bytes use different copies.
            ++copy[(words[k / 4] >> (k % 4 * 8)) & 255];
        }
    }
    for (; i < end; ++i) {
        ++mine[bytes[i]];
    }
    // [end loop]

    for (uint bin = 0; bin < 256; ++bin) {
        uint sum = 0;
        for (uint k = 0; k < COPIES; ++k) {
            sum += mine[k * 256 + bin];
        }
        atomic_add(&bins[bin], sum);
    }
}
