// Needs: panels.cl
// The product of a panel and a tile of TOKENS tokens, for CPUs. A group is one work-item.

// Clang's built-in functions work where it compiles straight to the CPU's own code, as in PoCL.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define HAS_BUILTINS
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address)
#endif

/// Where a tile in local memory keeps element `col` of a token, counted in floats. It holds 32
/// elements of every token, and then the next 32, so the elements for one Block lie together.
int tile_index(int token, int col) {
    return (col / 32 * TOKENS + token) * 32 + col % 32;
}

/// Asks for the weights that come 2 KiB after column `col`, once for each cache line.
void prefetch_after(__global const Block* block, int col) {
    if (col * sizeof(block->columns[0]) % 64 == 0) {
        PREFETCH((__global const char*)&block->columns[col] + 2048);
    }
}

#if TOKENS == 1
/// Sets `sum` to the product of the vector in `tile` and the first `blocks` blocks of `panel`.
__attribute__((always_inline)) void multiply(Pair* sum, __global const Block* panel, int blocks,
                                             __local const float* tile) {
    sum->first = sum->second = 0.0f;
    for (int block = 0; block < blocks; ++block, ++panel, tile += 32) {
        // With only one sum, each addition would wait for the one before it.
        Pair sums[2] = {{(Vector)(0.0f)}};
#pragma unroll
        for (int col = 0; col < 32; ++col) {
            prefetch_after(panel, col);
            const Pair column = column_of(panel, col);
            sums[col % 2].first += column.first * tile[col];
            sums[col % 2].second += column.second * tile[col];
        }
        const Pair scales = scales_of(panel);
        sum->first += (sums[0].first + sums[1].first) * scales.first;
        sum->second += (sums[0].second + sums[1].second) * scales.second;
    }
}
#else
// [begin multiply]
/// For each token of `tile`, sets `sums` to its product with the first `blocks` blocks of `panel`.
__attribute__((always_inline)) void multiply(Pair* sums, __global const Block* panel, int blocks,
                                             __local const float* tile) {
#pragma unroll
    for (int token = 0; token < TOKENS; ++token) {
        sums[token].first = sums[token].second = 0.0f;
    }
    for (int block = 0; block < blocks; ++block, ++panel, tile += 32 * TOKENS) {
        const Pair scales = scales_of(panel);
#pragma unroll 4
        for (int col = 0; col < 32; ++col) {
            prefetch_after(panel, col);
            const Pair column = column_of(panel, col);
            const Vector first = column.first * scales.first;
            const Vector second = column.second * scales.second;
#pragma unroll
            for (int token = 0; token < TOKENS; ++token) {
                sums[token].first += first * tile[token * 32 + col];
                sums[token].second += second * tile[token * 32 + col];
            }
        }
    }
}
// [end multiply]
#endif
