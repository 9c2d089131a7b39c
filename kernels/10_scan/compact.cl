// [begin kernels]
/// Writes 1 for each value that is at least `least`, and 0 for the others.
__kernel void mark(__global const uint* values, const uint count, const uint least,
                   __global uint* marks) {
    const uint i = get_global_id(0);
    if (i < count) {
        marks[i] = values[i] >= least ? 1 : 0;
    }
}

/// Copies each marked value to its place, which is the scan of the marks.
__kernel void scatter(__global const uint* values, const uint count, const uint least,
                      __global const uint* places, __global uint* kept) {
    const uint i = get_global_id(0);
    // An index that comes from memory gets a bounds check too: a faulty scan then gives a wrong
    // answer instead of a crash.
    if (i < count && values[i] >= least && places[i] < count) {
        kept[places[i]] = values[i];
    }
}
// [end kernels]
