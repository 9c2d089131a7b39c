#define EMPTY 0xFFFFFFFFU

__kernel void mailbox_tree(__global const uint* values, __global uint* mailboxes,
                           __global uint* total, const uint count) {
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    uint sum = values[i];
    for (uint node = (count + i) / 2; node > 0; node /= 2) {
        const uint found = atomic_xchg(&mailboxes[node], sum);
        if (found == EMPTY) {
            return;
        }
        atomic_xchg(&mailboxes[node], EMPTY);
        sum += found;
    }
    *total = sum;
}
