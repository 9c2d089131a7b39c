// What both adaptive methods do with one block. The host builds this file after 01_per_pixel.cl.

/// A square of pixels, which the picture's right or bottom edge may cut short.
typedef struct {
    int x, y, size;
} Block;

// [begin border]
/// The border's escape count if it has only one, or -1. Every work-item of a group must call this.
int border_count(const Scene scene, const Block block, const int width, const int height,
                 __local int* min_max) {
    if (get_local_id(0) == 0) {
        min_max[0] = INT_MAX;
        min_max[1] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // i alternates between the top and bottom rows, and then between the left and right columns.
    for (int i = get_local_id(0); i < 2 * (width + height); i += get_local_size(0)) {
        const int along = i / 2;
        const int x = along < width ? along : i % 2 * (width - 1);
        const int y = along < width ? i % 2 * (height - 1) : along - width;
        const int count = escape_count(scene, block.x + x, block.y + y);
        atomic_min(&min_max[0], count);
        atomic_max(&min_max[1], count);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return min_max[0] == min_max[1] ? min_max[0] : -1;
}
// [end border]

/// Notes, in each LEAF by LEAF cell of a block, the size of the block that filled it, or 0.
void mark_cells(const Scene scene, const Block block, const int width, const int height,
                const int filled, __global ushort* cells) {
    const int across = (width + LEAF - 1) / LEAF;
    const int down = (height + LEAF - 1) / LEAF;
    const int cells_in_row = (scene.width + LEAF - 1) / LEAF;
    for (int i = get_local_id(0); i < across * down; i += get_local_size(0)) {
        cells[(block.y / LEAF + i / across) * cells_in_row + block.x / LEAF + i % across] = filled;
    }
}

// [begin settle]
/// One work-group writes every pixel of `block` and returns true, or writes none and returns
/// false: the block must be split. `min_max` is room for two numbers.
bool try_to_draw(const Scene scene, const Block block, __global ushort* counts,
                 __global ushort* cells, __local int* min_max) {
    const int width = min(block.size, scene.width - block.x);
    const int height = min(block.size, scene.height - block.y);
    const int common = border_count(scene, block, width, height, min_max);
    if (common < 0 && block.size > LEAF) {
        return false;
    }
    for (int i = get_local_id(0); i < width * height; i += get_local_size(0)) {
        const int x = block.x + i % width;
        const int y = block.y + i / width;
        counts[y * scene.width + x] = common < 0 ? escape_count(scene, x, y) : common;
    }
    mark_cells(scene, block, width, height, common < 0 ? 0 : block.size, cells);
    return true;
}
// [end settle]

/// How many of the SPLIT by SPLIT parts of a block lie in the picture, across and down.
int2 parts_inside(const Scene scene, const Block block) {
    const int size = block.size / SPLIT;
    const int2 room = (int2)(scene.width - block.x, scene.height - block.y);
    return min((room + size - 1) / size, (int2)(SPLIT));
}

/// The part of a block with this number, counting row by row over those in the picture.
Block part(const Scene scene, const Block block, const int number) {
    const int size = block.size / SPLIT;
    const int across = parts_inside(scene, block).x;
    const Block result = {block.x + number % across * size, block.y + number / across * size, size};
    return result;
}

/// The number of parts that part() can give.
int part_count(const Scene scene, const Block block) {
    const int2 parts = parts_inside(scene, block);
    return parts.x * parts.y;
}
