// [begin kernel]
/// Appends the values that are at least `least` to `kept`, in any order, with an atomic for each.
__kernel void keep_atomic(__global const uint* values, const uint count, const uint least,
                          __global uint* kept, __global uint* length) {
    const uint i = get_global_id(0);
    if (i < count && values[i] >= least) {
        kept[atomic_inc(length)] = values[i];
    }
}
// [end kernel]
