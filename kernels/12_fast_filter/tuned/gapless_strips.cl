// For GPUs, on rows with no gap. The picture is one long array, cut into aligned strips of 16
// pixels with no regard to where its rows end. As in rung 5, a uint holds two 16-bit halves, and
// the device must be little-endian.

/// A strip with one more pixel at each end: pixels -1 to 16.
typedef struct {
    uint4 words;  ///< Pixels -1 to 14.
    uint last;    ///< Pixels 15 and 16, in the two lower bytes.
} Window;

/// The windows that a strip's results depend on.
typedef struct {
    Window above;  ///< One row up.
    Window here;   ///< Around the strip itself.
    Window below;  ///< One row down.
} Windows;

/// A window, or a sum of windows, two pixels to a `uint`.
typedef struct {
    uint4 low;       ///< Pixels -1 and 1, 3 and 5, 7 and 9, 11 and 13.
    uint4 high;      ///< Pixels 0 and 2, 4 and 6, 8 and 10, 12 and 14.
    uint last_low;   ///< Pixel 15.
    uint last_high;  ///< Pixel 16.
} Halves;

/// Eight pixels, each in the same half as its two neighbours.
typedef struct {
    uint4 left;    ///< Each pixel's left neighbour.
    uint4 centre;  ///< The pixels.
    uint4 right;   ///< Each pixel's right neighbour.
} Triple;

/// The 16 pixels of a strip, with their neighbours.
typedef struct {
    Triple even;  ///< For pixels 0, 2, 4 and so on.
    Triple odd;   ///< For pixels 1, 3, 5 and so on.
} Neighbours;

// [begin load]
/// The four bytes that start `bytes` bytes into `low`, and continue in `high`: a funnel shift.
uint funnel(uint low, uint high, uint bytes) {
    return (uint)(upsample(high, low) >> 8 * bytes);
}

/// The window that starts `bytes` bytes into these six words.
Window shifted(uint4 a, uint2 b, uint bytes) {
    const Window window = {(uint4)(funnel(a.x, a.y, bytes), funnel(a.y, a.z, bytes),
                                   funnel(a.z, a.w, bytes), funnel(a.w, b.x, bytes)),
                           funnel(b.x, b.y, bytes)};
    return window;
}

/// The window at any `offset` from the aligned address `strip`. Every load is aligned.
Window load_window(__global const uchar* strip, int offset) {
    __global const uint* words = (__global const uint*)(strip + (offset & ~3));
    return shifted((uint4)(words[0], words[1], words[2], words[3]), (uint2)(words[4], words[5]),
                   offset & 3);
}
// [end load]

/// The window around the aligned address `strip`.
Window load_own_window(__global const uchar* strip) {
    __global const uint* words = (__global const uint*)strip;
    const uint4 pixels = *(__global const uint4*)strip;
    return shifted((uint4)(words[-1], pixels.xyz), (uint2)(pixels.w, words[4]), 3);
}

/// Moves the words of `window` down by one, and puts `word` at its end.
Window append(Window window, uint word) {
    const Window moved = {(uint4)(window.words.yzw, window.last), word};
    return moved;
}

/// The windows of the strip that starts at pixel `first`.
Windows load_windows(__global const uchar* input, uint first, uint width, uint count) {
    if (first > width && first + width + 24 <= count) {
        __global const uchar* strip = input + first;
        const Windows windows = {load_window(strip, -1 - (int)width), load_own_window(strip),
                                 load_window(strip, width - 1)};
        return windows;
    }
    // In the top and bottom rows, each byte is loaded alone, and none from outside the buffer.
    const Window empty = {(uint4)0, 0};
    Windows windows = {empty, empty, empty};
#pragma unroll 1
    for (uint word = 0; word < 5; ++word) {
        uint3 bytes = 0;
#pragma unroll
        for (uint k = 0; k < 4; ++k) {
            const uint i = clamp(first + 4 * word + k, 1u, count) - 1;
            const uint up = i < width ? i : i - width;
            const uint down = i + width < count ? i + width : i;
            bytes |= (uint3)(input[up], input[i], input[down]) << 8 * k;
        }
        windows.above = append(windows.above, bytes.x);
        windows.here = append(windows.here, bytes.y);
        windows.below = append(windows.below, bytes.z);
    }
    return windows;
}

/// Widens each pixel to 16 bits.
Halves split(Window window) {
    const Halves halves = {window.words & 0x00FF00FFu, window.words >> 8 & 0x00FF00FFu,
                           window.last & 0xFFu, window.last >> 8 & 0xFFu};
    return halves;
}

/// Bit k is set if pixel `first + k` is the first of its row, for k from 0 to 16.
uint row_starts(uint first, uint width) {
    uint starts = 0;
#pragma unroll 1
    for (uint k = width - 1 - (first + width - 1) % width; k <= 16; k += width) {
        starts |= 1u << k;
    }
    return starts;
}

/// Turns bits 0, 2, 4 and so on of `bits` into eight halves that are all ones or all zeros.
uint4 mask_of(uint bits) {
    const uint4 pairs = (uint4)bits >> (uint4)(0, 4, 8, 12) & 5u;
    return ((pairs | pairs << 14) & 0x00010001u) * 0xFFFFu;
}

/// Moves each pixel's neighbours into the same half as the pixel.
Neighbours neighbours_of(Halves halves, uint starts) {
    const uint4 even = halves.high;
    const uint4 odd = halves.low >> 16 | (uint4)(halves.low.yzw << 16, halves.last_low << 16);
    const uint4 next = even >> 16 | (uint4)(even.yzw << 16, halves.last_high << 16);
    Neighbours all = {{halves.low, even, odd}, {even, odd, next}};
    if (starts != 0) {
        // A pixel at either end of a row takes itself in place of a neighbour from another row.
        all.even.left = bitselect(all.even.left, even, mask_of(starts));
        all.even.right = bitselect(all.even.right, even, mask_of(starts >> 1));
        all.odd.left = bitselect(all.odd.left, odd, mask_of(starts >> 1));
        all.odd.right = bitselect(all.odd.right, odd, mask_of(starts >> 2));
    }
    return all;
}

/// Stores the results of the strip that starts at pixel `first`. The last strip may be short.
void store_strip(__global uchar* output, uint first, uint count, uint4 results) {
    if (first + 16 <= count) {
        *(__global uint4*)(output + first) = results;
        return;
    }
#pragma unroll 1
    for (uint i = first; i < count; ++i) {
        output[i] = results.x;
        results = results >> 8 | (uint4)(results.yzw << 24, 0);
    }
}

/// Rung 5's division: leaves the rounded ninth of each sum in the upper byte of its half.
uint4 ninth_of(Triple columns) {
    const uint4 sums = columns.left + columns.centre + columns.right;
    const uint4 scaled = sums * 28u + (136u << 16 | 136u);
    return scaled + ((scaled >> 6) & 0x03FF03FFu);
}

/// The box filter on a picture of `count` pixels, one strip for each work-item.
__kernel void gapless_box(__global const uchar* restrict input, __global uchar* restrict output,
                          uint width, uint count) {
    const uint first = get_global_id(0) * 16;
    if (first >= count) {
        return;
    }
    const Windows windows = load_windows(input, first, width, count);
    const Halves a = split(windows.above);
    const Halves b = split(windows.here);
    const Halves c = split(windows.below);
    const Halves columns = {a.low + b.low + c.low, a.high + b.high + c.high,
                            a.last_low + b.last_low + c.last_low,
                            a.last_high + b.last_high + c.last_high};
    const Neighbours all = neighbours_of(columns, row_starts(first, width));
    store_strip(output, first, count,
                bitselect(ninth_of(all.odd), ninth_of(all.even) >> 8, (uint4)0x00FF00FFu));
}

/// Each weighted sum starts from this, so that no half ends negative and borrows from the other.
#define BIAS 0x8000u

/// One row of a filter, on both halves at once.
uint4 weigh_triple(Triple pixels, short3 weights) {
    return pixels.left * (uint)weights.x + pixels.centre * (uint)weights.y +
           pixels.right * (uint)weights.z;
}

/// `(sums - BIAS) / divisor`, kept from 0 to 255. `reciprocal` is 2^24 / `divisor`, rounded up.
uint4 quotients(uint4 sums, uint divisor, uint reciprocal) {
    const uint4 kept = min(max(sums, (uint4)BIAS), (uint4)(BIAS + 255 * divisor));
    return (kept - BIAS) * reciprocal >> 24;
}

/// The same for any filter. `filter` holds the nine weights, and then the divisor.
__kernel void gapless_weighted(__global const uchar* restrict input,
                               __global uchar* restrict output, uint width, uint count,
                               short16 filter, uint reciprocal) {
    const uint first = get_global_id(0) * 16;
    if (first >= count) {
        return;
    }
    const Windows windows = load_windows(input, first, width, count);
    const uint starts = row_starts(first, width);
    const uint divisor = filter.s9;
    uint4 even = (BIAS + divisor / 2) * 0x00010001u;
    uint4 odd = even;

    Neighbours row = neighbours_of(split(windows.above), starts);
    even += weigh_triple(row.even, filter.s012);
    odd += weigh_triple(row.odd, filter.s012);
    row = neighbours_of(split(windows.here), starts);
    even += weigh_triple(row.even, filter.s345);
    odd += weigh_triple(row.odd, filter.s345);
    row = neighbours_of(split(windows.below), starts);
    even += weigh_triple(row.even, filter.s678);
    odd += weigh_triple(row.odd, filter.s678);

    store_strip(output, first, count,
                quotients(even & 0xFFFFu, divisor, reciprocal) |
                    quotients(odd & 0xFFFFu, divisor, reciprocal) << 8 |
                    quotients(even >> 16, divisor, reciprocal) << 16 |
                    quotients(odd >> 16, divisor, reciprocal) << 24);
}
