// For CPUs, on rows with no gap. The picture is one long array, cut into runs of 32 pixels with
// no regard to where its rows end. As in rung 6, a ushort16 holds a run, two pixels to a
// component.

#ifdef __ENDIAN_LITTLE__
#define FIRST 0  // The lowest bit of the first of two pixels in a ushort.
#else
#define FIRST 8
#endif
#define SECOND (8 - FIRST)

/// 32 pixels at any address.
typedef struct __attribute__((packed)) {
    ushort16 pairs;
} Run;

/// Masks for the pixels of a run that are the first of their row.
typedef struct {
    short16 even;  ///< For pixels 0, 2, 4 and so on.
    short16 odd;   ///< For pixels 1, 3, 5 and so on.
    short16 next;  ///< For pixels 2, 4, 6 and so on, up to the pixel after the run.
} Starts;

/// The weighted sums for a run. They wrap around, and are right when read as signed numbers.
typedef struct {
    ushort16 even;  ///< For pixels 0, 2, 4 and so on.
    ushort16 odd;   ///< For pixels 1, 3, 5 and so on.
} Sums;

/// Applies one row of the filter to the run at `pixels`. Reads 34 bytes, from `pixels - 1`.
Sums weigh_run(__global const uchar* pixels, Starts starts, ushort3 weights) {
    const ushort16 early = ((__global const Run*)(pixels - 1))->pairs;
    const ushort16 late = ((__global const Run*)(pixels + 1))->pairs;
    const ushort16 left = early >> FIRST & (ushort)255;
    const ushort16 even = early >> SECOND & (ushort)255;
    const ushort16 odd = late >> FIRST & (ushort)255;
    const ushort16 right = late >> SECOND & (ushort)255;

    // A pixel at either end of a row takes itself in place of a neighbour from another row.
    const Sums sums = {weights.x * (starts.even ? even : left) + weights.y * even +
                           weights.z * (starts.odd ? even : odd),
                       weights.x * (starts.odd ? odd : even) + weights.y * odd +
                           weights.z * (starts.next ? odd : right)};
    return sums;
}

/// `sums / divisor`, rounded, and kept from 0 to 255. `multiplier` is 2^(15 + shift) / `divisor`,
/// rounded up, and 2^shift is at least `divisor`. That is exact for every sum below 2^15.
ushort16 divide_run(ushort16 sums, ushort divisor, ushort16 multiplier, ushort shift) {
    const short16 rounded = as_short16(sums + (ushort)(divisor / 2));
    const ushort16 doubled = as_ushort16(rounded > (short)0 ? rounded : (short)0) << 1;
    // PoCL makes this one instruction, and mul_hi() a dozen.
    const uint16 product = convert_uint16(doubled) * convert_uint16(multiplier);
    const ushort16 quotient = convert_ushort16(product >> 16) >> shift;
    return quotient < (ushort)255 ? quotient : (ushort)255;
}

/// Stores the results for the run at `here`. Inlining removes the masks where none is set.
__attribute__((always_inline)) void filter_run(__global const uchar* above,
                                               __global const uchar* here,
                                               __global const uchar* below, __global uchar* results,
                                               Starts starts, short16 filter, ushort16 multiplier) {
    const ushort16 bits = as_ushort16(filter);
    const Sums a = weigh_run(above, starts, bits.s012);
    const Sums b = weigh_run(here, starts, bits.s345);
    const Sums c = weigh_run(below, starts, bits.s678);
    ((__global Run*)results)->pairs =
        divide_run(a.even + b.even + c.even, bits.s9, multiplier, bits.sa) << FIRST |
        divide_run(a.odd + b.odd + c.odd, bits.s9, multiplier, bits.sa) << SECOND;
}

/// The result for pixel `i`, with every edge checked.
uchar filter_pixel(__global const uchar* input, uint i, uint width, uint count, short16 filter) {
    __global const uchar* here = input + i;
    __global const uchar* above = i < width ? here : here - width;
    __global const uchar* below = i + width < count ? here + width : here;
    const int left = i % width == 0 ? 0 : -1;
    const int right = i % width == width - 1 ? 0 : 1;
    const int sum = filter.s0 * above[left] + filter.s1 * above[0] + filter.s2 * above[right] +
                    filter.s3 * here[left] + filter.s4 * here[0] + filter.s5 * here[right] +
                    filter.s6 * below[left] + filter.s7 * below[0] + filter.s8 * below[right];
    return clamp((sum + filter.s9 / 2) / filter.s9, 0, 255);
}

/// Any filter on a picture of `count` pixels. Each work-item computes `span` of them, a multiple of
/// 32. `filter` holds the nine weights, the divisor, and the shift that goes with `multiplier`.
__kernel void gapless_runs(__global const uchar* restrict input, __global uchar* restrict output,
                           uint width, uint count, uint span, short16 filter, ushort16 multiplier) {
    // In a narrow picture several rows start in one run, `width` pixels apart.
    const ushort16 even = (ushort16)(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const ushort period = min(width, 33u);
    const ushort16 even_place = even % period;
    const ushort16 odd_place = (even + (ushort)1) % period;
    const ushort16 next_place = (even + (ushort)2) % period;
    const Starts no_starts = {(short16)0, (short16)0, (short16)0};

    // [begin cases]
    size_t i = get_global_id(0) * span;
    const size_t end = min((uint)i + span, count);
    while (i < end) {
        // The distance to the next pixel that starts a row, which may be pixel i itself.
        const uint to_start = width - 1 - ((uint)i + width - 1) % width;
        if (to_start > 32) {
            // 1. The runs that lie inside one row, with their neighbours.
            const size_t up = i < width ? 0 : width;
            const size_t down = i + width < count ? width : 0;
            for (const size_t stop = min(end, i + to_start - 32); i < stop; i += 32) {
                filter_run(input + i - up, input + i, input + i + down, output + i, no_starts,
                           filter, multiplier);
            }
        } else if (i > width && i + width + 32 < count) {
            // 2. A run that touches the end of a row.
            const ushort place = to_start;
            const Starts starts = {even_place == place, odd_place == place, next_place == place};
            filter_run(input + i - width, input + i, input + i + width, output + i, starts, filter,
                       multiplier);
            i += 32;
        } else {
            // 3. The same at a corner of the picture, where a vector could leave the buffer.
            for (const size_t stop = min(end, i + 32); i < stop; ++i) {
                output[i] = filter_pixel(input, i, width, count, filter);
            }
        }
    }
    // [end cases]
}
