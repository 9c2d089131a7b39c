__kernel void cross_blur(__global const uchar* input, __global uchar* output, const int width,
                         const int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    int sum = input[y * width + x];
    sum += input[y * width + clamp(x - 1, 0, width - 1)];
    sum += input[y * width + clamp(x + 1, 0, width - 1)];
    sum += input[clamp(y - 1, 0, height - 1) * width + x];
    sum += input[clamp(y + 1, 0, height - 1) * width + x];
    output[y * width + x] = (sum + 2) / 5;
}
