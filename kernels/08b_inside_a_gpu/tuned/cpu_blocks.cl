// For a CPU, and a matrix of at least 8 rows and 16 columns.

// OpenCL's own prefetch() does nothing on PoCL. Clang's never faults, even outside the buffer.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(address) __builtin_prefetch(address, 0, 2)
#else
#define PREFETCH(address)
#endif

/// Eight elements at any address. Some drivers cut a `vstore8` into smaller stores.
typedef struct __attribute__((packed)) {
    uint8 elements;
} Eight;

// [begin block]
/// Transposes 8 x 8 elements in vector registers.
void transpose_8x8(__global const uint* in, __global uint* out, size_t rows, size_t cols) {
    uint8 v[8];
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        v[i] = ((__global const Eight*)(in + i * cols))->elements;
    }
#pragma unroll
    for (int round = 0; round < 3; ++round) {
        uint8 next[8];
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const uint8 a = v[i], b = v[i + 4];
            next[2 * i] = (uint8)(a.s0, b.s0, a.s1, b.s1, a.s2, b.s2, a.s3, b.s3);
            next[2 * i + 1] = (uint8)(a.s4, b.s4, a.s5, b.s5, a.s6, b.s6, a.s7, b.s7);
        }
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            v[i] = next[i];
        }
    }
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        ((__global Eight*)(out + i * rows))->elements = v[i];
    }
}
// [end block]

/// Where part `part` of `parts` starts along a side: at a multiple of 16 elements, the size of a
/// cache line. The last part also takes what is left over.
uint start_of(ulong part, uint parts, uint side) {
    return part == parts ? side : side / 16 * part / parts * 16;
}

/// Each work-item transposes one rectangle of `in`, in strips of 16 columns. In each dimension, the
/// range must have one work-item, or at most one for every 16 elements.
__kernel void cpu_blocks(__global const uint* restrict in, __global uint* restrict out, uint rows,
                         uint cols) {
    const uint left = start_of(get_global_id(0), get_global_size(0), cols);
    const uint right = start_of(get_global_id(0) + 1, get_global_size(0), cols);
    const uint top = start_of(get_global_id(1), get_global_size(1), rows);
    const uint bottom = start_of(get_global_id(1) + 1, get_global_size(1), rows);
    for (uint col = left; col < right; col += 16) {
        for (uint row = top; row < bottom; row += 8) {
            // A block that would cross the edge moves back, and repeats some of its neighbour.
            const size_t y = min(row, rows - 8), x = min(col, cols - 16);
#pragma unroll
            for (int i = 0; i < 8; ++i) {
                PREFETCH(in + (y + i) * cols + x + 31);  // The last element of the next strip.
            }
            transpose_8x8(in + y * cols + x, out + x * rows + y, rows, cols);
            transpose_8x8(in + y * cols + x + 8, out + (x + 8) * rows + y, rows, cols);
        }
    }
}
