#ifndef GROUP
#define GROUP 16  // A work-group is GROUP x GROUP, and so is its tile.
#endif
#define SIDE (GROUP + 2)  // The tile with its halo.

__kernel void heat_tile(__global const float* now, __global float* next, const int width,
                        const int height) {
    __local float cells[SIDE][SIDE];
    const int left = (int)get_group_id(0) * GROUP - 1;  // Where cells[0][0] is on the plate.
    const int top = (int)get_group_id(1) * GROUP - 1;
    // TODO: fill `cells`, wait for the group, and compute your own cell.
}
