#include "copied_tree.hpp"

#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace shared_virtual_memory {
namespace {

struct IndexNode {
    cl_int key;
    cl_int value;
    cl_int left;
    cl_int right;
};

// [begin translate]
std::vector<IndexNode> with_indices(std::span<const Node> nodes) {
    const auto index_of = [&](const Node* child) {
        return child != nullptr ? static_cast<cl_int>(child - nodes.data()) : -1;
    };
    std::vector<IndexNode> copy;
    copy.reserve(nodes.size());
    for (const Node& node : nodes) {
        copy.push_back({node.key, node.value, index_of(node.left), index_of(node.right)});
    }
    return copy;
}
// [end translate]

}  // namespace

CopiedTree::CopiedTree(const steps::Lab& lab, std::size_t capacity)
    : lab_{lab},
      kernel_{lab.build({kernels::indices}), "search_indices"},
      copy_{lab.allocate<IndexNode>(capacity, "nodes")},
      pool_(capacity) {}

void CopiedTree::insert(std::span<const Entry> entries) {
    tree_.insert(entries);
    if (!tree_.nodes().empty()) {
        const std::vector<IndexNode> copy = with_indices(tree_.nodes());
        lab_.queue.enqueueWriteBuffer(copy_, CL_TRUE, 0, steps::size_in_bytes(copy), copy.data());
    }
}

cl::Event CopiedTree::search(const cl::Buffer& keys, std::size_t count, const cl::Buffer& found) {
    tree_.require_root();
    const std::size_t group = steps::group_size(kernel_.getKernel(), lab_.device, 64);
    return kernel_({lab_.queue, cl::NDRange{steps::round_up(count, group)}, cl::NDRange{group}},
                   copy_, keys, static_cast<cl_uint>(count), found);
}

}  // namespace shared_virtual_memory
