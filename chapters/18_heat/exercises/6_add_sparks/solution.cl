void add_atomically(__global float* cell, const float amount) {
    volatile __global uint* bits = (volatile __global uint*)cell;
    uint found = 0;  // A wrong guess costs one more iteration.
    uint guess;
    do {
        guess = found;
        found = atomic_cmpxchg(bits, guess, as_uint(as_float(guess) + amount));
    } while (found != guess);  // As bits: a NaN never equals itself as a float.
}

__kernel void add_sparks(__global const uint* places, __global const float* amounts,
                         __global float* cells, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        add_atomically(&cells[places[i]], amounts[i]);
    }
}
