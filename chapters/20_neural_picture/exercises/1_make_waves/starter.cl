__kernel void make_waves(__global const float* places, __global const float* frequencies,
                         __global half* waves, const uint pixels, const uint pairs) {
    const uint i = get_global_id(0);
    // Store the sine and the cosine for one pixel and one frequency.
}
