// For CPUs. A ushort16 holds 32 pixels, two in each component. The device must be
// little-endian: the first of two bytes in memory is a ushort's lower byte.

/// The start of row `y`, with the top and bottom rows replicated.
__global const uchar* row_at(__global const uchar* picture, int y, int height, int pitch) {
    return picture + clamp(y, 0, height - 1) * pitch;
}

// [begin sums]
/// 32 pixels at any address. The attribute tells the compiler that they need not be aligned.
typedef struct __attribute__((packed)) {
    ushort16 pairs;
} Run;

/// For 32 pixels, each one plus its left and right neighbours.
typedef struct {
    ushort16 even;  ///< For pixels 0, 2, 4 and so on.
    ushort16 odd;   ///< For pixels 1, 3, 5 and so on.
} Sums;

/// The sums of the run at `pixels`. Loading it one pixel early and one late brings every neighbour
/// into the right component, so nothing has to move from one component to another.
Sums sums_of(__global const uchar* pixels) {
    const ushort16 early = ((__global const Run*)(pixels - 1))->pairs;
    const ushort16 late = ((__global const Run*)(pixels + 1))->pairs;
    const ushort16 both = (early >> 8) + (late & (ushort)255);
    const Sums sums = {(early & (ushort)255) + both, both + (late >> 8)};
    return sums;
}
// [end sums]

/// The rounded means of sums of nine pixels.
ushort16 ninths(ushort16 sums) {
    return (sums + (ushort)4) / (ushort)9;
}

/// One result, with every edge checked.
uchar one_mean(__global const uchar* input, int x, int y, int width, int height, int pitch) {
    int sum = 4;
    for (int dy = -1; dy <= 1; ++dy) {
        __global const uchar* row = row_at(input, y + dy, height, pitch);
        sum += row[max(x - 1, 0)] + row[x] + row[min(x + 1, width - 1)];
    }
    return sum / 9;
}

// [begin kernel]
/// Rung 6: each work-item filters a band of `ROWS` whole rows, from left to right.
__kernel void bands(__global const uchar* restrict input, __global uchar* restrict output,
                    int width, int height, int pitch) {
    const int top = get_global_id(1) * ROWS;
    const int rows = min(ROWS, height - top);

    // Between the first and the last column, no run needs a test for an edge. The last run moves
    // left until it fits, and so writes some pixels a second time.
    const bool has_runs = width >= 34;
    for (int start = 0; has_runs && start < width - 1; start += 32) {
        const int x = clamp(start, 1, width - 33);
        Sums above = sums_of(row_at(input, top - 1, height, pitch) + x);
        Sums here = sums_of(row_at(input, top, height, pitch) + x);
#pragma unroll
        for (int i = 0; i < ROWS; ++i) {
            const Sums below = sums_of(row_at(input, top + i + 1, height, pitch) + x);
            if (i < rows) {
                ((__global Run*)(output + (top + i) * pitch + x))->pairs =
                    ninths(above.even + here.even + below.even) |
                    ninths(above.odd + here.odd + below.odd) << 8;
            }
            above = here;
            here = below;
        }
    }
    for (int y = top; y < top + rows; ++y) {
        for (int x = 0; x < width; x += has_runs ? width - 1 : 1) {
            output[y * pitch + x] = one_mean(input, x, y, width, height, pitch);
        }
    }
}
// [end kernel]
