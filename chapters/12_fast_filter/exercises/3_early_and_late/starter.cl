__kernel void early_and_late(__global const uchar* pixels, __global uint* sums, const uint runs) {
    const uint run = get_global_id(0);
    if (run >= runs) {
        return;
    }
    for (uint i = 8 * run; i < 8 * run + 8; ++i) {
        sums[i] = pixels[i] + pixels[i + 1] + pixels[i + 2];
    }
}
