// The way of OpenCL 1.2: the device gets a copy of the tree, with indices for pointers.
#pragma once

#include <steps/lab.hpp>

#include "tree.hpp"

namespace shared_virtual_memory {

class CopiedTree {
public:
    /// Has room for `capacity` keys.
    CopiedTree(const steps::Lab& lab, std::size_t capacity);

    CopiedTree(const CopiedTree&) = delete;  // A copy's pointers would lead into this one's pool.
    CopiedTree& operator=(const CopiedTree&) = delete;

    /// Adds `entries` on the host, and then translates and uploads the whole tree.
    void insert(std::span<const Entry> entries);

    /// Enqueues a search for each of the `count` integers in `keys`.
    /// Throws InputError if nothing has been inserted.
    cl::Event search(const cl::Buffer& keys, std::size_t count, const cl::Buffer& found);

private:
    steps::Lab lab_;
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl::Buffer> kernel_;
    cl::Buffer copy_;
    std::vector<Node> pool_;
    Tree tree_{pool_};
};

}  // namespace shared_virtual_memory
