#define EMPTY 0xFFFFFFFFU

__kernel void mailbox_tree(__global const uint* values, __global uint* mailboxes,
                           __global uint* total, const uint count) {
    // Carry this work-item's value up the tree.
}
