/// Describes each pixel by a row of waves: the sine and the cosine at its place, for each of
/// `pairs` frequencies. A place and a frequency are each an x and then a y.
__kernel void make_waves(__global const float* places, __global const float* frequencies,
                         __global half* waves, const uint pixels, const uint pairs) {
    const uint i = get_global_id(0);
    if (i >= pixels * pairs) {
        return;
    }
    const float half_turns = dot(vload2(i / pairs, places), vload2(i % pairs, frequencies));
    // Without an extension a half is only for storage, so these round a float on its way out.
    vstore_half(sinpi(half_turns), 2 * i, waves);
    vstore_half(cospi(half_turns), 2 * i + 1, waves);
}
