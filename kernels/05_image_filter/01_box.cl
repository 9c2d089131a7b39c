// [begin kernel]
/// Replaces each grey pixel by the rounded mean of the 3 x 3 pixels around it.
__kernel void box(__global const uchar* input, __global uchar* output, const int width,
                  const int height) {
    if (get_global_id(0) >= width || get_global_id(1) >= height) {
        return;
    }
    const int x = get_global_id(0);  // Signed, so that x - 1 can be -1.
    const int y = get_global_id(1);

    int sum = 0;  // Nine bytes add up to more than a uchar holds.
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const int row = clamp(y + dy, 0, height - 1);
            const int col = clamp(x + dx, 0, width - 1);
            sum += input[row * width + col];
        }
    }
    output[y * width + x] = (uchar)((sum + 4) / 9);
}
// [end kernel]
