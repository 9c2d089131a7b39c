// [begin kernel]
/// Each work-item counts one byte, straight into the 256 `bins` that all of them share.
/// It takes `unused` only so that the host can launch every rung alike.
__kernel void count_global(__global const uchar* bytes, const uint count, __global uint* bins,
                           __local uint* unused) {
    const uint i = get_global_id(0);
    if (i < count) {
        atomic_inc(&bins[bytes[i]]);
    }
}
// [end kernel]
