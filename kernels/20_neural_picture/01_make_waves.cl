/// Describes each pixel by a row of waves: the sine and the cosine at its place, for each of
/// `pairs` frequencies. A place and a frequency are each an x and then a y.
__kernel void make_waves(__global const float* places, __global const float* frequencies,
                         __global half* waves, const uint pixels, const uint pairs) {
    const uint i = get_global_id(0);
    if (i >= pixels * pairs) {
        return;
    }
    const float angle_over_pi = dot(vload2(i / pairs, places), vload2(i % pairs, frequencies));
    // Without an extension a kernel cannot compute with halves. These round a float and store it.
    vstore_half(sinpi(angle_over_pi), 2 * i, waves);
    vstore_half(cospi(angle_over_pi), 2 * i + 1, waves);
}
