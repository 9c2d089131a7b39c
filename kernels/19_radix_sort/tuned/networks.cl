// Needs: key_order.cl, split.cl
// For CPUs: sorts the keys of a bucket with one scatter into tiny bins, and sorting networks that
// each finish 16 bins at once. This is not stable, which nobody can see in keys without values.
#if !WITH_VALUES

#define MEAN_BIN 9        // The keys in a bin on average. It has room for 16.
#define MAX_VECTORS 256   // In a row of the table.
#define MAX_OVERFLOW 512  // The keys that may find their bins full.
#define MOST_FOR_NETWORKS (MEAN_BIN * 16 * MAX_VECTORS)

#ifdef __clang__
#define USUALLY(condition) __builtin_expect(condition, 1)
#else
#define USUALLY(condition) (condition)
#endif

/// A column for each bin. The spare vectors keep the rows out of each other's cache sets.
typedef union {
    uint16 vectors[16][MAX_VECTORS + 4];
    uint keys[16][16 * (MAX_VECTORS + 4)];
} Table;

// [begin network]
/// Sorts each of the 16 columns of `rows`, by Batcher's odd-even merge sort. The compiler unrolls
/// the loops, and leaves 63 pairs of a vector min and a vector max.
__attribute__((always_inline)) void sort_columns(uint16* rows) {
#pragma unroll
    for (int level = 0; level < 4; ++level) {  // Merges sorted lists of 2^level rows in pairs.
#pragma unroll
        for (int step = 3; step >= 0; --step) {
#pragma unroll
            for (int i = 0; i < 16; ++i) {
                const int j = i + (1 << step);
                const bool is_upper_row = (i >> step & 1) == (step < level);
                if (step <= level && is_upper_row && i >> (level + 1) == j >> (level + 1)) {
                    const uint16 smaller = min(rows[i], rows[j]);
                    rows[j] = max(rows[i], rows[j]);
                    rows[i] = smaller;
                }
            }
        }
    }
}
// [end network]

/// Turns 16 columns into 16 rows. Each round moves one bit of the column's index to the row's.
__attribute__((always_inline)) void transpose_rows(uint16* rows) {
#pragma unroll
    for (int bit = 0; bit < 4; ++bit) {
        uint16 old[16];
#pragma unroll
        for (int i = 0; i < 16; ++i) {
            old[i] = rows[i];
        }
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            rows[i] = (uint16)(old[2 * i].even, old[2 * i + 1].even);
            rows[i + 8] = (uint16)(old[2 * i].odd, old[2 * i + 1].odd);
        }
    }
}

/// Adds a flipped key to `length` sorted ones.
void insert(uint* sorted, uint length, const uint key) {
    for (; length > 0 && sorted[length - 1] > key; --length) {
        sorted[length] = sorted[length - 1];
    }
    sorted[length] = key;
}

/// Stores exactly the `size` keys of a bin. Those after its first 16 are the next of `overflow`.
/// Returns the rest of `overflow`.
__attribute__((noinline)) const uint* store_bin(const uint16 first_keys, const uint size,
                                                const uint* overflow, __global uint* to) {
    uint sorted[16 + MAX_OVERFLOW];
    vstore16(first_keys, 0, sorted);
    for (uint i = 16; i < size; ++i) {
        insert(sorted, i, *overflow++);
    }
    for (uint i = 0; i < size; ++i) {
        to[i] = UNFLIP(sorted[i]);
    }
    return overflow;
}

/// Sorts up to MOST_FOR_NETWORKS keys into `to`, which may be `from`. Flipped, they lie between
/// `low` and `high`. Returns false, and writes nothing, if they are spread too unevenly.
bool sort_by_networks(__global const uint* from, __global uint* to, const uint length,
                      const uint low, const uint high) {
    const uint vectors = (length + MEAN_BIN * 16 - 1) / (MEAN_BIN * 16);
    // Rounding never puts two keys in the wrong order, or one past the last bin.
    const float bins_per_key = (16 * vectors - 0.5f) / ((float)(high - low) + 1);
    Table table;
    uint sizes[16 * MAX_VECTORS];
    for (uint row = 0; row < 16; ++row) {
        for (size_t v = 0; v < vectors; ++v) {
            table.vectors[row][v] = UINT_MAX;
        }
    }
    for (size_t bin = 0; bin < 16 * vectors; ++bin) {
        sizes[bin] = 0;
    }

    uint overflow[MAX_OVERFLOW + BLOCK];
    uint overflows = 0;
    for (uint first = 0; first < length; first += BLOCK) {
        const uint in_block = min(length - first, (uint)BLOCK);
        uint flipped[BLOCK];
        int found[BLOCK];
        for (uint k = 0; k < in_block / 16; ++k) {
            const uint16 sixteen = vload16(k, from + first);
            vstore16(FLIP(sixteen), k, flipped);
            vstore16(convert_int16(convert_float16(FLIP(sixteen) - low) * bins_per_key), k, found);
            PREFETCH_FOR_WRITING(to + first + 16 * k);
        }
        for (uint k = in_block / 16 * 16; k < in_block; ++k) {
            flipped[k] = FLIP(from[first + k]);
            found[k] = convert_int(convert_float(flipped[k] - low) * bins_per_key);
        }
#pragma unroll 8
        for (size_t k = 0; k < in_block; ++k) {
            const size_t row = sizes[found[k]]++;
            if (USUALLY(row < 16)) {
                table.keys[row][found[k]] = flipped[k];
            } else {
                overflow[overflows++] = flipped[k];
            }
        }
        if (overflows > MAX_OVERFLOW) {
            return false;
        }
    }
    for (uint i = 1; i < overflows; ++i) {
        insert(overflow, i, overflow[i]);
    }

    const uint* next_overflow = overflow;
    uint done = 0;
    for (uint v = 0; v < vectors; ++v) {
        uint16 rows[16];
#pragma unroll
        for (uint row = 0; row < 16; ++row) {
            rows[row] = table.vectors[row][v];
        }
        sort_columns(rows);
        transpose_rows(rows);

#pragma unroll
        for (uint row = 0; row < 16; ++row) {
            const uint size = sizes[16 * v + row];
            if (USUALLY(size <= 16 && done + 16 <= length)) {
                vstore16(UNFLIP(rows[row]), 0, to + done);  // The next bin overwrites the padding.
            } else {
                next_overflow = store_bin(rows[row], size, next_overflow, to + done);
            }
            done += size;
        }
    }
    return true;
}

#endif
