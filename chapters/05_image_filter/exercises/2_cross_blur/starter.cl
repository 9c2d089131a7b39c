__kernel void cross_blur(__global const uchar* input, __global uchar* output, const int width,
                         const int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) {
        return;
    }
    uchar sum = input[y * width + x];
    sum += input[y * width + x - 1];
    sum += input[y * width + x + 1];
    sum += input[(y - 1) * width + x];
    sum += input[(y + 1) * width + x];
    output[y * width + x] = (sum + 2) / 5;
}
