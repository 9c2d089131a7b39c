// For CPUs: a group is one work-item, which walks through a tile of PER_ITEM keys in order.
#define DIGITS (1 << BITS)

/// Each work-item counts the digits of one tile, as a group does in count_digits.
__kernel void count_solo(__global const uint* keys, const uint count, const uint shift,
                         __global uint* counts) {
    const uint tile = get_global_id(0);
    const uint end = min((tile + 1) * PER_ITEM, count);
    uint bins[DIGITS] = {0};
    for (uint i = tile * PER_ITEM; i < end; ++i) {
        ++bins[(keys[i] >> shift) % DIGITS];
    }
    for (uint digit = 0; digit < DIGITS; ++digit) {
        counts[digit * get_global_size(0) + tile] = bins[digit];
    }
}

/// Each work-item moves the keys of one tile to their places. Taking them in order keeps it stable.
__kernel void scatter_solo(__global const uint* keys, __global const uint* values,
                           const uint with_values, const uint count, const uint shift,
                           __global const uint* offsets, __global uint* new_keys,
                           __global uint* new_values) {
    const uint tile = get_global_id(0);
    const uint end = min((tile + 1) * PER_ITEM, count);
    // [begin scatter]
    uint next_place[DIGITS];
    for (uint digit = 0; digit < DIGITS; ++digit) {
        next_place[digit] = offsets[digit * get_global_size(0) + tile];
    }
    for (uint i = tile * PER_ITEM; i < end; ++i) {
        const uint key = keys[i];
        const uint place = next_place[(key >> shift) % DIGITS]++;
        if (place < count) {
            new_keys[place] = key;
            if (with_values) {
                new_values[place] = values[i];
            }
        }
    }
    // [end scatter]
}
