// [begin kernel]
/// A parent that enqueues one child. The child has one work-item, which writes a 1.
__kernel void hello(__global int* answer) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{
      *answer = 1;
    });
}
// [end kernel]
