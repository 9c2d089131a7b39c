// The way of OpenCL 2.0: one tree in shared virtual memory, which the host and kernels both use.
#pragma once

#include <functional>
#include <memory>

#include <steps/lab.hpp>

#include "tree.hpp"

namespace shared_virtual_memory {

/// Whether the host must map the memory before it touches it.
enum class Grain { coarse, fine };

/// It has the functions of CopiedTree.
class SharedTree {
public:
    /// Has room for `capacity` keys. Throws Unsupported if the device lacks this grain.
    SharedTree(const steps::Lab& lab, std::size_t capacity, Grain grain);

    /// Waits for earlier searches, and adds `entries` in place.
    void insert(std::span<const Entry> entries);

    cl::Event search(const cl::Buffer& keys, std::size_t count, const cl::Buffer& found);

    /// Memory that frees itself, after the commands that are in the queue.
    using Pool = std::unique_ptr<Node, std::function<void(Node*)>>;

private:
    steps::Lab lab_;
    Grain grain_;
    std::size_t bytes_;
    Pool pool_;
    Tree tree_;
    cl::Kernel kernel_;
};

}  // namespace shared_virtual_memory
