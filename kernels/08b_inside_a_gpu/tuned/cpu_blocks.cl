// For a CPU, and a matrix whose sides are both at least 16.

/// Sixteen elements at any address. Some drivers cut a `vstore16` into three smaller stores.
typedef struct __attribute__((packed)) {
    uint16 elements;
} Unaligned;

/// Stores one block's row. With STREAM, every such row is a whole, aligned cache line, and a
/// streaming store sends it to memory without reading the old line first.
void store(uint16 elements, __global uint* at) {
#if STREAM && defined(__has_builtin)
#if __has_builtin(__builtin_nontemporal_store)
    __builtin_nontemporal_store(elements, (__global uint16*)at);
    return;
#endif
#endif
    ((__global Unaligned*)at)->elements = elements;
}

// [begin block]
/// Transposes 16 x 16 elements in vector registers.
void transpose_16x16(__global const uint* in, __global uint* out, size_t rows, size_t cols) {
    uint16 v[16];
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        v[i] = ((__global const Unaligned*)(in + i * cols))->elements;
    }
#pragma unroll
    for (int round = 0; round < 4; ++round) {
        uint16 next[16];
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            const uint16 a = v[i], b = v[i + 8];
            next[2 * i] = (uint16)(a.s0, b.s0, a.s1, b.s1, a.s2, b.s2, a.s3, b.s3,  //
                                   a.s4, b.s4, a.s5, b.s5, a.s6, b.s6, a.s7, b.s7);
            next[2 * i + 1] = (uint16)(a.s8, b.s8, a.s9, b.s9, a.sa, b.sa, a.sb, b.sb,  //
                                       a.sc, b.sc, a.sd, b.sd, a.se, b.se, a.sf, b.sf);
        }
#pragma unroll
        for (int i = 0; i < 16; ++i) {
            v[i] = next[i];
        }
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        store(v[i], out + i * rows);
    }
}
// [end block]

/// Where part `part` of `parts` starts along a side. The last part also takes what is left after
/// the whole blocks.
uint start_of(ulong part, uint parts, uint side) {
    return part == parts ? side : side / 16 * part / parts * 16;
}

/// Each work-item transposes one rectangle of `in`, block by block. The range must have at most
/// `rows / 16` by `cols / 16` work-items.
__kernel void cpu_blocks(__global const uint* restrict in, __global uint* restrict out, uint rows,
                         uint cols) {
    const uint top = start_of(get_global_id(0), get_global_size(0), rows);
    const uint bottom = start_of(get_global_id(0) + 1, get_global_size(0), rows);
    const uint left = start_of(get_global_id(1), get_global_size(1), cols);
    const uint right = start_of(get_global_id(1) + 1, get_global_size(1), cols);
    for (uint col = left; col < right; col += 16) {
        for (uint row = top; row < bottom; row += 16) {
            // A block that would cross the edge moves back, and repeats some of its neighbour.
            const size_t y = min(row, rows - 16), x = min(col, cols - 16);
            transpose_16x16(in + y * cols + x, out + x * rows + y, rows, cols);
        }
    }
}
