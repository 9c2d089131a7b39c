__kernel void take_tickets(__global int* values, __global uint* next, const uint count) {
    uint ticket = atomic_inc(next);
    for (; ticket < count; ticket = atomic_inc(next)) {
        values[ticket] *= 2;
    }
    if (ticket == count + get_global_size(0) - 1) {
        atomic_xchg(next, 0);
    }
}
