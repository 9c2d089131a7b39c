// [begin kernel]
/// Wrong on purpose: every work-item reads the total, adds its value and writes the total back.
/// Two that read before either has written lose one of their values.
__kernel void sum_racy(__global const float* values, __global float* total) {
    *total += values[get_global_id(0)];
}
// [end kernel]
