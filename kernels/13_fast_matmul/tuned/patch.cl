// For rungs 11 and 12: the patch of C that a work-item keeps in registers, as in rung 8.

#define ITEMS_ACROSS (TILE_COLS / PATCH_COLS)          // The work-items in one row of patches.
#define ITEMS (TILE_ROWS / PATCH_ROWS * ITEMS_ACROSS)  // The work-items in a group.

/// What a patch needs at one depth: part of a column of A, and part of a row of B.
typedef struct {
    float a[PATCH_ROWS];
    float b[PATCH_COLS];
} Factors;

/// Adds the product of every factor from A and every factor from B to the patch. It goes down one
/// column and up the next. Each multiply-add then has a factor in common with the one before it,
/// which saves the GPU a register read.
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
