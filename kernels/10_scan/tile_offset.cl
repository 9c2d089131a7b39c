/// The sum of all the tiles before this group's. The first tile does not look it up, so an array
/// of one tile can be scanned with no offsets at all.
uint tile_offset(__global const uint* offsets) {
    return get_group_id(0) == 0 ? 0 : offsets[get_group_id(0)];
}
