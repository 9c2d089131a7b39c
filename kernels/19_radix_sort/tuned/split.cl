// Needs: key_order.cl
// For CPUs: splits the keys into buckets that fit in a core's cache, the smallest keys first. The
// range of the keys is cut into equal cells, and neighbouring cells are then joined into buckets
// that hold about equally many keys. A group is one work-item, which takes one chunk of the keys.
// The host defines MAX_CELLS and MAX_BUCKETS.
#define SAMPLES 64
#define BLOCK 128  // The keys whose cells are found at a time, with vector instructions.

// OpenCL's own prefetch() does nothing on PoCL.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH_FOR_WRITING(address) __builtin_prefetch(address, 1)
#else
#define PREFETCH_FOR_WRITING(address)
#endif

/// Cells of 2^shift possible keys each, from `low` on. Keys below `low` count as `low`, and keys
/// above `high` as `high`.
typedef struct {
    uint low;
    uint high;
    uint shift;
} Grid;

#define CELL_OF(key, grid) \
    ((min(max(FLIP(key), (grid).low), (grid).high) - (grid).low) >> (grid).shift)

/// Guesses the range of the keys from a sample. A bad guess costs time, but the sort stays right.
Grid choose_grid(__global const uint* keys, const uint count, const uint cells) {
    uint low = UINT_MAX;
    uint high = 0;
    for (uint i = 0; i < SAMPLES; ++i) {
        // Steps of the golden ratio spread the sample, whatever period the keys have.
        const uint key = keys[mul_hi(i * 0x9E3779B9u, count)];
        low = min(low, FLIP(key));
        high = max(high, FLIP(key));
    }
    const uint margin = (high - low) / 8;
    low = sub_sat(low, margin);
    high = add_sat(high, margin);
    return (Grid){low, high, 32 - clz((high - low) / cells)};
}

/// Finds the cell of each of `length` keys, which are at most a BLOCK.
void find_cells(__global const uint* keys, const uint length, const Grid grid, uint* found) {
    for (uint k = 0; k < length / 16; ++k) {
        const uint16 sixteen = vload16(k, keys);
        vstore16(CELL_OF(sixteen, grid), k, found);
    }
    for (uint k = length / 16 * 16; k < length; ++k) {
        found[k] = CELL_OF(keys[k], grid);
    }
}

/// Each work-item counts how many keys of its chunk are in each cell, into its row of `counts`.
__kernel void count_cells(__global const uint* keys, const uint count, const uint chunk,
                          const uint cells, __global uint* counts) {
    const Grid grid = choose_grid(keys, count, cells);
    const uint id = get_global_id(0);
    const uint end = min((id + 1) * chunk, count);
    uint bins[MAX_CELLS];
    for (size_t cell = 0; cell < cells; ++cell) {
        bins[cell] = 0;
    }
    for (uint first = id * chunk; first < end; first += BLOCK) {
        const uint length = min(end - first, (uint)BLOCK);
        uint found[BLOCK];
        find_cells(keys + first, length, grid, found);
#pragma unroll 8
        for (size_t k = 0; k < length; ++k) {
            ++bins[found[k]];
        }
    }
    for (size_t cell = 0; cell < cells; ++cell) {
        counts[id * cells + cell] = bins[cell];
    }
}

/// Joins the cells into buckets, and finds where this work-item's keys start in each. The table of
/// counts is small, so each work-item does this for itself, and no launch is needed for a scan.
void plan_buckets(__global const uint* counts, const uint count, const uint cells,
                  const uint buckets, ushort* bucket_of, uint* next_place) {
    const uint wanted = count / buckets + 1;
    uint bucket = 0;
    uint in_earlier_cells = 0;
    uint place = 0;
    for (uint first = 0; first < cells; first += 16) {
        uint16 sum = 0;
        uint in_earlier_chunks[16];
        uint in_all_chunks[16];
        for (uint row = 0; row < get_global_size(0); ++row) {
            if (row == get_global_id(0)) {
                vstore16(sum, 0, in_earlier_chunks);
            }
            sum += vload16(0, counts + row * cells + first);
        }
        vstore16(sum, 0, in_all_chunks);

        for (uint k = 0; k < 16; ++k) {
            if (in_earlier_cells + in_all_chunks[k] / 2 >= (bucket + 1) * wanted) {
                next_place[bucket++] = place;
                place = in_earlier_cells;
            }
            bucket_of[first + k] = bucket;
            place += in_earlier_chunks[k];
            in_earlier_cells += in_all_chunks[k];
        }
    }
    next_place[bucket++] = place;
    while (bucket < buckets) {
        next_place[bucket++] = count;
    }
}

/// Each work-item moves the keys of its chunk to their buckets, in order. The last one, which fills
/// the end of each bucket, also writes `ends`.
__kernel void fill_buckets(__global const uint* restrict keys, __global const uint* restrict values,
                           const uint count, const uint chunk, const uint cells, const uint buckets,
                           __global const uint* counts, __global uint* restrict new_keys,
                           __global uint* restrict new_values, __global uint* ends) {
    const Grid grid = choose_grid(keys, count, cells);
    const uint id = get_global_id(0);
    const uint end = min((id + 1) * chunk, count);
    ushort bucket_of[MAX_CELLS];
    uint next_place[MAX_BUCKETS];
    plan_buckets(counts, count, cells, buckets, bucket_of, next_place);

    for (uint first = id * chunk; first < end; first += BLOCK) {
        const uint length = min(end - first, (uint)BLOCK);
        uint found[BLOCK];
        find_cells(keys + first, length, grid, found);
#pragma unroll 8
        for (size_t k = 0; k < length; ++k) {
            // A processor cannot foresee writes to so many places, so ask for the next cache line.
            const size_t place = next_place[bucket_of[found[k]]]++;
            new_keys[place] = keys[first + k];
            PREFETCH_FOR_WRITING(new_keys + place + 16);
#if WITH_VALUES
            new_values[place] = values[first + k];
            PREFETCH_FOR_WRITING(new_values + place + 16);
#endif
        }
    }

    if (id == get_global_size(0) - 1) {
        for (uint bucket = 0; bucket < buckets; ++bucket) {
            ends[bucket] = next_place[bucket];
        }
    }
}
