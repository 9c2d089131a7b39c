// [begin kernel]
/// Each work-item counts one byte, directly into the 256 `bins` that all of them share.
/// It needs no local memory. `unused` gives it the same parameters as the other rungs.
__kernel void count_global(__global const uchar* bytes, const uint count, __global uint* bins,
                           __local uint* unused) {
    const uint i = get_global_id(0);
    if (i < count) {
        atomic_inc(&bins[bytes[i]]);
    }
}
// [end kernel]
