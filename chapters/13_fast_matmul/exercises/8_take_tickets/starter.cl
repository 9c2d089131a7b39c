__kernel void take_tickets(__global int* values, __global uint* next, const uint count) {
    // Draw tickets until none is left.
}
