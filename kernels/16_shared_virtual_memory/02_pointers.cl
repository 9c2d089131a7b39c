// [begin kernel]
typedef struct Node {
    int key;
    int value;
    __global const struct Node* left;
    __global const struct Node* right;
} Node;

/// Looks up each of `keys` through the host's own pointers. A key that is not there gives -1.
__kernel void search_pointers(__global const Node* root, __global const int* keys, const uint count,
                              __global int* found) {
    const uint i = get_global_id(0);
    if (i < count) {
        const int key = keys[i];
        __global const Node* node = root;
        while (node && node->key != key) {
            node = key < node->key ? node->left : node->right;
        }
        found[i] = node ? node->value : -1;
    }
}
// [end kernel]
