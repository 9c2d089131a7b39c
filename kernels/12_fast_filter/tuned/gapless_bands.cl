// Rung 6 for rows with no gap, with longer runs, cheaper edges, and several bands for each
// work-item. The device must be little-endian.

#define ROWS 4  // In a band.

// OpenCL C has no vector of more than 16 components, and a ushort16 fills only half of an AVX-512
// register. Clang, which compiles for PoCL, has longer vectors.
#if defined(__clang__) && defined(__AVX512BW__)
typedef ushort Pairs __attribute__((ext_vector_type(32)));
#else
typedef ushort16 Pairs;
#endif

#define RUN ((int)sizeof(Pairs))  // The pixels in a run.

/// A run at any address.
typedef struct __attribute__((packed)) {
    Pairs pairs;
} Run;

/// For the pixels of a run, each one plus its left and right neighbours.
typedef struct {
    Pairs even;  ///< For pixels 0, 2, 4 and so on.
    Pairs odd;   ///< For pixels 1, 3, 5 and so on.
} Sums;

/// The start of row `y`, with the top and bottom rows replicated.
__global const uchar* row_at(__global const uchar* input, int y, int width, int height) {
    return input + clamp(y, 0, height - 1) * width;
}

/// The sums of the run at `pixels`. This also reads the bytes before and after the run.
Sums sums_of(__global const uchar* pixels) {
    const Pairs early = ((__global const Run*)(pixels - 1))->pairs;
    const Pairs late = ((__global const Run*)(pixels + 1))->pairs;
    const Pairs both = (early >> 8) + (late & (ushort)255);
    const Sums sums = {(early & (ushort)255) + both, both + (late >> 8)};
    return sums;
}

/// The rounded means of sums of nine pixels. Clang uses AVX-512's whole registers only in code that
/// passes such a vector to a function, so this must stay a function.
Pairs ninths(Pairs sums) {
    return (sums + (ushort)4) / (ushort)9;
}

/// Filters all but the first and the last column of a band. `width` is at least `RUN + 2`.
void filter_middle(__global const uchar* restrict input, __global uchar* restrict output, int top,
                   int rows, int width, int height) {
    for (uint start = 0; start < width - 1; start += RUN) {
        const int x = clamp((int)start, 1, width - RUN - 1);
        Sums above = sums_of(row_at(input, top - 1, width, height) + x);
        Sums here = sums_of(row_at(input, top, width, height) + x);
#pragma unroll
        for (int i = 0; i < ROWS; ++i) {
            const Sums below = sums_of(row_at(input, top + i + 1, width, height) + x);
            if (i < rows) {
                const Pairs even = ninths(above.even + here.even + below.even);
                const Pairs odd = ninths(above.odd + here.odd + below.odd);
                ((__global Run*)(output + (top + i) * width + x))->pairs = even | odd << 8;
            }
            above = here;
            here = below;
        }
    }
}

/// Filters column `x` of a band, with a sliding window.
void filter_column(__global const uchar* restrict input, __global uchar* restrict output, int x,
                   int top, int rows, int width, int height) {
    const int left = max(x - 1, 0);
    const int right = min(x + 1, width - 1);
    uint above = 0;
    uint here = 0;
#pragma unroll
    for (int i = -2; i < ROWS; ++i) {
        __global const uchar* row = row_at(input, top + i + 1, width, height);
        const uint below = row[left] + row[x] + row[right];
        if (i >= 0 && i < rows) {
            output[(top + i) * width + x] = (above + here + below + 4) / 9;
        }
        above = here;
        here = below;
    }
}

/// The box filter. Each work-item computes `bands` bands of `ROWS` whole rows.
__kernel void gapless_bands(__global const uchar* restrict input, __global uchar* restrict output,
                            int width, int height, int bands) {
    const uint first = get_global_id(0) * bands * ROWS;
    const uint end = min(first + bands * ROWS, (uint)height);
    for (uint top = first; top < end; top += ROWS) {
        const int rows = min(end - top, (uint)ROWS);
        if (width >= RUN + 2) {
            filter_column(input, output, 0, top, rows, width, height);
            filter_middle(input, output, top, rows, width, height);
            filter_column(input, output, width - 1, top, rows, width, height);
        } else {
            for (int x = 0; x < width; ++x) {
                filter_column(input, output, x, top, rows, width, height);
            }
        }
    }
}
