// [begin kernel]
/// Each work-item writes its three ids into its own column of a table with three rows.
__kernel void ids(__global int* table) {
    const size_t i = get_global_id(0);
    const size_t cols = get_global_size(0);
    table[0 * cols + i] = i;
    table[1 * cols + i] = get_group_id(0);
    table[2 * cols + i] = get_local_id(0);
}
// [end kernel]
