#include "shared_tree.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "06_device_enqueue/device_queue.hpp"
#include "embedded_kernels.hpp"
#include "internal/features.hpp"

namespace shared_virtual_memory {
namespace {

SharedTree::Pool allocate(const steps::Lab& lab, std::size_t bytes, Grain grain) {
    const auto feature =
        grain == Grain::fine ? steps::Feature::fine_svm : steps::Feature::coarse_svm;
    if (!has_feature(lab.device, feature)) {
        throw steps::Unsupported{fmt::format("this device has no {}", name_of(feature))};
    }
    // [begin allocate]
    const cl_svm_mem_flags flags =
        CL_MEM_READ_WRITE | (grain == Grain::fine ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
    void* memory = clSVMAlloc(lab.context(), flags, bytes, 0);  // 0: the default alignment.
    if (memory == nullptr) {
        throw steps::EnvironmentError{
            fmt::format("clSVMAlloc could not give {} bytes; try a smaller size", bytes)};
    }
    const auto release = [queue = lab.queue](void* pool) {
        clEnqueueSVMFree(queue(), 1, &pool, nullptr, nullptr, 0, nullptr, nullptr);
    };
    return {static_cast<Node*>(memory), release};
    // [end allocate]
}

cl::Kernel build_kernel(const steps::Lab& lab) {
    const std::string language = device_enqueue::language_option(steps::device_version(lab.device));
    return {lab.build({kernels::pointers}, language), "search_pointers"};
}

}  // namespace

SharedTree::SharedTree(const steps::Lab& lab, std::size_t capacity, Grain grain)
    : lab_{lab},
      grain_{grain},
      bytes_{steps::element_count(capacity, 1) * sizeof(Node)},
      pool_{allocate(lab, bytes_, grain)},
      tree_{{pool_.get(), capacity}},
      kernel_{build_kernel(lab)} {}

// [begin insert]
void SharedTree::insert(std::span<const Entry> entries) {
    if (grain_ == Grain::fine) {
        lab_.queue.finish();  // A kernel may still be walking the tree.
        tree_.insert(entries);
        return;
    }
    steps::check(clEnqueueSVMMap(lab_.queue(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, pool_.get(),
                                 bytes_, 0, nullptr, nullptr),
                 "clEnqueueSVMMap");
    const auto unmap = [&] {
        steps::check(clEnqueueSVMUnmap(lab_.queue(), pool_.get(), 0, nullptr, nullptr),
                     "clEnqueueSVMUnmap");
    };
    try {
        tree_.insert(entries);
    } catch (...) {
        unmap();
        throw;
    }
    unmap();
}
// [end insert]

cl::Event SharedTree::search(const cl::Buffer& keys, std::size_t count, const cl::Buffer& found) {
    tree_.require_root();
    // [begin launch]
    steps::check(clSetKernelArgSVMPointer(kernel_(), 0, tree_.nodes().data()),
                 "clSetKernelArgSVMPointer");
    kernel_.setArg(1, keys);
    kernel_.setArg(2, static_cast<cl_uint>(count));
    kernel_.setArg(3, found);
    // [end launch]
    const std::size_t group = steps::group_size(kernel_, lab_.device, 64);
    cl::Event done;
    lab_.queue.enqueueNDRangeKernel(kernel_, cl::NullRange, steps::round_up(count, group), group,
                                    nullptr, &done);
    return done;
}

}  // namespace shared_virtual_memory
