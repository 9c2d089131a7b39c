// Shared by rungs 6 to 8. A GPU runs neighbouring items in lockstep, as a warp. This layout gives
// each 32 items a compact part of the tile, and interleaves their patches so that, in each read
// of local memory, they ask for adjacent float4s. Only speed depends on the warp's true size.

#define LANES_DOWN 4
#define LANES_ACROSS 8

// [begin place]
/// Where this item's patch lies in the tile.
Place place_in_warp(void) {
    const uint item = get_local_id(0);
    const uint warp = item / (LANES_DOWN * LANES_ACROSS);
    const uint lane = item % (LANES_DOWN * LANES_ACROSS);
    const uint warps_across = ITEMS_ACROSS / LANES_ACROSS;
    const Place place = {
        .row = warp / warps_across * (LANES_DOWN * PATCH_ROWS / 4) + lane / LANES_ACROSS,
        .col = warp % warps_across * (LANES_ACROSS * PATCH_COLS / 4) + lane % LANES_ACROSS,
        .row_stride = LANES_DOWN,
        .col_stride = LANES_ACROSS,
    };
    return place;
}
// [end place]
