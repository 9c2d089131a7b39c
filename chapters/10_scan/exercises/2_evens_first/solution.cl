__kernel void evens_first(__global const uint* values, __global const uint* evens_before,
                          __global uint* ordered, const uint evens, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        const uint value = values[i];
        const uint place = value % 2 == 0 ? evens_before[i] : evens + i - evens_before[i];
        ordered[place] = value;
    }
}
