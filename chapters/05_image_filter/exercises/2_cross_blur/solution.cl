__kernel void cross_blur(__global const uchar* input, __global uchar* output, const int width,
                         const int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    int sum = input[y * width + x];
    sum += input[y * width + max(x - 1, 0)];
    sum += input[y * width + min(x + 1, width - 1)];
    sum += input[max(y - 1, 0) * width + x];
    sum += input[min(y + 1, height - 1) * width + x];
    output[y * width + x] = (sum + 2) / 5;
}
