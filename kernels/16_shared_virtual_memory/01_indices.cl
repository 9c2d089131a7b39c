// [begin kernel]
typedef struct {
    int key;
    int value;
    int left;  // An index into the array of nodes, or -1 for no child.
    int right;
} IndexNode;

/// Looks up each of `keys` in the tree whose root is `nodes[0]`. A key that is not there gives -1.
__kernel void search_indices(__global const IndexNode* nodes, __global const int* keys,
                             const uint count, __global int* found) {
    const uint i = get_global_id(0);
    if (i < count) {
        const int key = keys[i];
        int at = 0;
        while (at != -1 && nodes[at].key != key) {
            at = key < nodes[at].key ? nodes[at].left : nodes[at].right;
        }
        found[i] = at != -1 ? nodes[at].value : -1;
    }
}
// [end kernel]
