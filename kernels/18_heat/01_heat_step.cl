/// One time step, with a work-item for each cell. A cell keeps half of its heat, and gets an eighth
/// of each neighbour's. At an edge, its own value replaces the missing neighbour's, so no heat is
/// lost.
__kernel void heat_step(__global const float* now, __global float* next, const int width,
                        const int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    const float left = now[y * width + max(x - 1, 0)];
    const float right = now[y * width + min(x + 1, width - 1)];
    const float above = now[max(y - 1, 0) * width + x];
    const float below = now[min(y + 1, height - 1) * width + x];
    next[y * width + x] = 0.5f * now[y * width + x] + 0.125f * ((left + right) + (above + below));
}
