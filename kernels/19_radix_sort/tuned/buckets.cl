// Needs: key_order.cl, networks.cl
// For CPUs: one work-item sorts one bucket, which stays in its core's cache meanwhile.
#define DIGIT_BITS 11  // The widest digit of sort_by_digits.

/// Keys and their values.
typedef struct {
    __global uint* keys;
    __global uint* values;
} Arrays;

/// The smallest and the largest of one or more keys, flipped.
uint2 range_of(__global const uint* keys, const uint length) {
    uint16 lows = UINT_MAX;
    uint16 highs = 0;
    for (size_t k = 0; k < length / 16; ++k) {
        const uint16 sixteen = vload16(k, keys);
        lows = min(lows, FLIP(sixteen));
        highs = max(highs, FLIP(sixteen));
    }
    const uint4 low4 = min(min(lows.s0123, lows.s4567), min(lows.s89ab, lows.scdef));
    const uint4 high4 = max(max(highs.s0123, highs.s4567), max(highs.s89ab, highs.scdef));
    uint low = min(min(low4.x, low4.y), min(low4.z, low4.w));
    uint high = max(max(high4.x, high4.y), max(high4.z, high4.w));
    for (size_t i = length / 16 * 16; i < length; ++i) {
        low = min(low, FLIP(keys[i]));
        high = max(high, FLIP(keys[i]));
    }
    return (uint2)(low, high);
}

void copy_array(__global const uint* restrict from, __global uint* restrict to, const uint length) {
    for (size_t i = 0; i < length; ++i) {
        to[i] = from[i];
    }
}

/// One stable pass of a radix sort, by the `width` bits from `shift` up of each key minus `low`.
void sort_by_digit(const Arrays from, const Arrays to, const uint length, const uint low,
                   const uint shift, const uint width) {
    const uint mask = (1u << width) - 1;
    uint places[1 << DIGIT_BITS];
    for (size_t digit = 0; digit <= mask; ++digit) {
        places[digit] = 0;
    }
#pragma unroll 8
    for (size_t i = 0; i < length; ++i) {
        ++places[((FLIP(from.keys[i]) - low) >> shift) & mask];
    }
    uint sum = 0;
    for (size_t digit = 0; digit <= mask; ++digit) {
        const uint keys_with_digit = places[digit];
        places[digit] = sum;
        sum += keys_with_digit;
    }
#pragma unroll 8
    for (size_t i = 0; i < length; ++i) {
        const uint key = from.keys[i];
        const size_t place = places[((FLIP(key) - low) >> shift) & mask]++;
        to.keys[place] = key;
#if WITH_VALUES
        to.values[place] = from.values[i];
#endif
    }
}

/// A radix sort by the low `bits` bits of each key minus `low`. `data` and `spare` start equal, and
/// `data` ends up sorted.
void sort_by_digits(const Arrays data, const Arrays spare, const uint length, const uint low,
                    const uint bits) {
    // A table with more counts than there are keys would cost more than the keys do.
    const uint widest = clamp(31 - (int)clz(length), 4, DIGIT_BITS);
    const uint passes = (bits + widest - 1) / widest;
    for (uint pass = 0; pass < passes; ++pass) {
        const uint width = (bits + passes - 1) / passes;
        const bool into_data = (passes - pass) % 2 == 1;
        sort_by_digit(into_data ? spare : data, into_data ? data : spare, length, low, pass * width,
                      width);
    }
}

/// Each work-item sorts one bucket of `spare_keys` into the same places of `keys`. A launch of only
/// one work-item instead sorts all of `keys` in place, and does not read `ends`.
__kernel void sort_buckets(__global uint* keys, __global uint* values, const uint count,
                           __global const uint* ends, __global uint* spare_keys,
                           __global uint* spare_values) {
    const uint id = get_global_id(0);
    const bool is_alone = get_global_size(0) == 1;
    const uint start = id > 0 ? ends[id - 1] : 0;
    const uint length = is_alone ? count : ends[id] - start;
    if (length == 0) {
        return;
    }
    const Arrays data = {keys + start, values + start};
    const Arrays spare = {spare_keys + start, spare_values + start};
    const Arrays from = is_alone ? data : spare;
    const uint2 range = range_of(from.keys, length);
    const uint bits = 32 - clz(range.y - range.x);

#if !WITH_VALUES
    if (bits > DIGIT_BITS && length <= MOST_FOR_NETWORKS &&
        sort_by_networks(from.keys, data.keys, length, range.x, range.y)) {
        return;
    }
#endif
    // The copy brings both arrays into the cache, and lets the first pass start from either.
    const Arrays other = is_alone ? spare : data;
    copy_array(from.keys, other.keys, length);
#if WITH_VALUES
    copy_array(from.values, other.values, length);
#endif
    sort_by_digits(data, spare, length, range.x, bits);
}
