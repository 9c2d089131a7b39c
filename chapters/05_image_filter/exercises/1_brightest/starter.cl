__kernel void brightest(__global const uchar* input, __global uchar* output, const int width,
                        const int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    // TODO
}
