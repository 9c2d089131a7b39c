// A binary search tree, in plain C++. It does not care what kind of memory holds its nodes.
#pragma once

#include <span>

#include <steps/opencl.hpp>

namespace shared_virtual_memory {

struct Entry {
    cl_int key;
    cl_int value;
};

/// What a search gives for a key that is not in the tree.
inline constexpr cl_int not_found = -1;

// [begin node]
struct Node {
    cl_int key;
    cl_int value;
    Node* left;   // The smaller keys.
    Node* right;  // The larger keys.
};
// [end node]

class Tree {
public:
    /// The nodes come from `pool`, in order, so the first is the root.
    explicit Tree(std::span<Node> pool) : pool_{pool} {}

    /// A key that is there already gets the new value.
    /// Throws InputError if the pool runs out; the entries before that one are then in the tree.
    void insert(std::span<const Entry> entries);

    /// The nodes in use.
    std::span<const Node> nodes() const { return pool_.first(used_); }

    /// Throws InputError if the tree is empty. The kernels start by reading the root.
    void require_root() const;

private:
    std::span<Node> pool_;
    std::size_t used_ = 0;
    Node* root_ = nullptr;
};

}  // namespace shared_virtual_memory
