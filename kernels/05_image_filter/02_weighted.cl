// [begin kernel]
/// Any 3 x 3 filter: a weighted sum of a grey pixel's neighbours, divided by `divisor`.
__kernel void weighted(__global const uchar* input, __global uchar* output, const int width,
                       const int height, __constant int* weights, const int divisor) {
    if (get_global_id(0) >= width || get_global_id(1) >= height) {
        return;
    }
    const int x = get_global_id(0);
    const int y = get_global_id(1);

    int sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const int row = clamp(y + dy, 0, height - 1);
            const int col = clamp(x + dx, 0, width - 1);
            sum += weights[(dy + 1) * 3 + dx + 1] * input[row * width + col];
        }
    }
    // Negative weights can take the result out of 0 to 255. A cast would wrap it around.
    output[y * width + x] = convert_uchar_sat((sum + divisor / 2) / divisor);
}
// [end kernel]
