// For CPUs. Increments in memory take most of the time, so this kernel makes only one for
// every two bytes. Each work-item has a table with an 8-bit counter for each pair of bytes.
#define COPIES 4    // Of the ordinary bins.
#define CHUNK 1024  // The bytes that are counted by one method.

// [begin pairs]
/// Counts CHUNK bytes as pairs. A counter that wraps around to 0 has counted its pair 256 times.
void count_pairs(__global const ushort* chunk, __global uchar* table, uint* mine) {
    for (uint i = 0; i < CHUNK / 2; i += 8) {
#pragma unroll
        for (uint k = 0; k < 8; ++k) {
            const uint pair = chunk[i + k];
            if (++table[pair] == 0) {
                mine[pair & 255] += 256;
                mine[pair >> 8] += 256;
            }
        }
    }
}
// [end pairs]

/// Counts CHUNK bytes one by one, into COPIES copies of the bins.
void count_singly(__global const uint* chunk, uint* mine) {
    for (uint i = 0; i < CHUNK / 4; i += 2) {
        const uint words[2] = {chunk[i], chunk[i + 1]};
#pragma unroll
        for (uint k = 0; k < 8; ++k) {
            ++mine[k % COPIES * 256 + ((words[k / 4] >> (k % 4 * 8)) & 255)];
        }
    }
}

/// True if the chunk starts with several equal pairs. Increments of one counter wait for each
/// other, so the table would be slow.
bool has_repeats(__global const ushort8* chunk) {
    const short8 equal = chunk[0] == chunk[1];  // -1 for each equal pair.
    const short4 four = equal.lo + equal.hi;
    return four.x + four.y + four.z + four.w < -1;
}

/// Adds the table to the bins. A pair's high byte is its row, and its low byte is its column.
void add_table(__global const uchar16* table, uint* mine) {
    ushort16 columns[16];  // 256 counters add up to less than 2^16.
    for (uint k = 0; k < 16; ++k) {
        columns[k] = 0;
    }
    for (uint row = 0; row < 256; ++row) {
        ushort16 sum = 0;
#pragma unroll
        for (uint k = 0; k < 16; ++k) {
            const ushort16 counters = convert_ushort16(table[row * 16 + k]);
            sum += counters;
            columns[k] += counters;
        }
        const ushort8 eight = sum.lo + sum.hi;
        const ushort4 four = eight.lo + eight.hi;
        mine[row] += four.x + four.y + four.z + four.w;
    }
    for (uint column = 0; column < 256; ++column) {
        mine[column] += ((const ushort*)columns)[column];
    }
}

/// Each work-item counts one part of the bytes. `tables` has 65,536 bytes for each, which may hold
/// anything. `bins` must start at zero, unless there is only one work-item.
__kernel void count_byte_pairs(__global const uchar* bytes, const uint count,
                               __global uint16* tables, __global uint* bins) {
    __global uint16* table = tables + get_global_id(0) * 1024;
    for (uint i = 0; i < 1024; ++i) {
        table[i] = 0;
    }
    uint mine[COPIES * 256] = {0};

    const size_t part = (count / get_global_size(0) / CHUNK + 1) * CHUNK;
    size_t i = get_global_id(0) * part;
    const size_t end = min(i + part, (size_t)count);
    for (; i + CHUNK <= end; i += CHUNK) {
        if (has_repeats((__global const ushort8*)(bytes + i))) {
            count_singly((__global const uint*)(bytes + i), mine);
        } else {
            count_pairs((__global const ushort*)(bytes + i), (__global uchar*)table, mine);
        }
    }
    for (; i < end; ++i) {
        ++mine[bytes[i]];
    }

    add_table((__global const uchar16*)table, mine);
    for (uint copy = 1; copy < COPIES; ++copy) {
        for (uint bin = 0; bin < 256; ++bin) {
            mine[bin] += mine[copy * 256 + bin];
        }
    }
    for (uint bin = 0; bin < 256; ++bin) {
        if (get_global_size(0) == 1) {
            bins[bin] = mine[bin];
        } else {
            atomic_add(&bins[bin], mine[bin]);
        }
    }
}
