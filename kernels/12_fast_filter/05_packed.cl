// A GPU's registers are 32 bits wide, so a short16 takes 16 of them and 16 additions. Here each
// uint holds two 16-bit halves. No sum is above 65535, so no carry ever crosses from one half to
// the other. The device must be little-endian: the first of four bytes in memory is a uint's
// lowest.

// [begin halves]
/// A strip, or a sum of strips, two pixels to a `uint`.
typedef struct {
    uint4 even;   ///< Pixels 0 and 2, 4 and 6, 8 and 10, 12 and 14.
    uint4 odd;    ///< Pixels 1 and 3, 5 and 7, 9 and 11, 13 and 15.
    uint before;  ///< The pixel before the strip.
    uint after;   ///< The pixel after it.
} Halves;

/// The strip of 16 pixels that starts at (x, y). Its address must be a multiple of 16.
Halves load_halves(__global const uchar* input, int x, int y, int width, int height, int pitch) {
    __global const uchar* row = input + clamp(y, 0, height - 1) * pitch;
    const uint4 bytes = *(__global const uint4*)(row + x);
    const Halves strip = {bytes & 0x00FF00FFu, (bytes >> 8) & 0x00FF00FFu, row[max(x - 1, 0)],
                          row[min(x + 16, width - 1)]};
    return strip;
}
// [end halves]

// [begin ninth]
/// Leaves `(sum + 4) / 9` in the upper byte of each half, exactly, for any sum up to 9 * 255.
uint4 ninth(uint4 sums) {
    // 256 / 9 is a little over 28 * (1 + 1/64). The 136 rounds, and corrects the difference.
    const uint4 scaled = sums * 28u + (136u << 16 | 136u);
    return scaled + ((scaled >> 6) & 0x03FF03FFu);
}
// [end ninth]

// [begin means]
/// The 16 results for the middle of three strips.
uint4 means(Halves above, Halves here, Halves below) {
    // 1. Add the three rows, so that the shifts below are done once, and not for each row.
    const uint4 even = above.even + here.even + below.even;
    const uint4 odd = above.odd + here.odd + below.odd;
    const uint before = above.before + here.before + below.before;
    const uint after = above.after + here.after + below.after;

    // 2. Move each missing neighbour into the same half as its pixel.
    const uint4 left_of_even = odd << 16 | (uint4)(before, odd.s012 >> 16);
    const uint4 right_of_odd = even >> 16 | (uint4)(even.s123 << 16, after << 16);

    // 3. Add left, centre and right.
    const uint4 even_sums = left_of_even + even + odd;
    const uint4 odd_sums = even + odd + right_of_odd;

    // 4. Divide, and put the even and odd results back in order.
    return bitselect(ninth(odd_sums), ninth(even_sums) >> 8, (uint4)0x00FF00FFu);
}
// [end means]

/// The result for the last pixel of row `y`, which is its own right neighbour.
uchar last_mean(__global const uchar* input, int y, int width, int height, int pitch) {
    int sum = 4;
    for (int dy = -1; dy <= 1; ++dy) {
        __global const uchar* row = input + clamp(y + dy, 0, height - 1) * pitch;
        sum += row[max(width - 2, 0)] + 2 * row[width - 1];
    }
    return sum / 9;
}

/// Rung 5: rung 4, with two pixels in each 32-bit operation.
__kernel void packed(__global const uchar* restrict input, __global uchar* restrict output,
                     int width, int height, int pitch) {
    const int x = get_global_id(0) * 16;
    const int top = get_global_id(1) * ROWS;
    if (x >= width) {
        return;
    }
    // [begin rows]
    // Every load comes before the first `if`, so that the waits for memory overlap.
    Halves rows[ROWS + 2];
#pragma unroll
    for (int i = 0; i < ROWS + 2; ++i) {
        rows[i] = load_halves(input, x, top + i - 1, width, height, pitch);
    }
#pragma unroll
    for (int i = 0; i < ROWS; ++i) {
        const uint4 result = means(rows[i], rows[i + 1], rows[i + 2]);
        if (top + i < height) {
            *(__global uint4*)(output + (top + i) * pitch + x) = result;
        }
    }
    // [end rows]
    // [begin edge]
    if (width - x < 16) {  // The row ends inside this strip.
        for (int y = top; y < min(top + ROWS, height); ++y) {
            output[y * pitch + width - 1] = last_mean(input, y, width, height, pitch);
        }
    }
    // [end edge]
}
