// Shared by rungs 4 to 8. A group computes a tile of C, TILE_ROWS x TILE_COLS, and each of its
// items a patch of that tile, PATCH_ROWS x PATCH_COLS, which it keeps in registers.
//
// Registers have no addresses. An array stays in them only if every index is known to the
// compiler, so each loop over one is unrolled.

#define ITEMS_ACROSS (TILE_COLS / PATCH_COLS)
#define ITEMS (TILE_ROWS / PATCH_ROWS * ITEMS_ACROSS)

// Told the group's size, the compiler knows how many registers each item may take.
#define FIXED_GROUP __attribute__((reqd_work_group_size(ITEMS, 1, 1)))

// [begin products]
/// What a patch needs at one depth: part of a column of A, and part of a row of B.
typedef struct {
    float a[PATCH_ROWS];
    float b[PATCH_COLS];
} Factors;

/// Adds every product of an A factor and a B factor to the patch. It goes down one column and up
/// the next, so each multiply-add shares a factor with the last, which saves a register read.
void add_products(float sums[PATCH_ROWS][PATCH_COLS], const Factors* factors) {
#pragma unroll
    for (int col = 0; col < PATCH_COLS; ++col) {
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            const int row = col % 2 == 1 ? PATCH_ROWS - 1 - i : i;
            sums[row][col] += factors->a[row] * factors->b[col];
        }
    }
}
// [end products]
