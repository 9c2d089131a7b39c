#include <steps/lab.hpp>

#include <utility>

#include <steps/error.hpp>
#include <steps/program.hpp>

#include "internal/scratch.hpp"

namespace steps {
namespace {

/// As a plain handle: the bindings' own query releases an object that it has failed to retain.
template <class Handle>
Handle owner_of(const cl::CommandQueue& queue, cl_command_queue_info which) {
    Handle handle = nullptr;
    check(clGetCommandQueueInfo(queue.get(), which, sizeof(Handle), &handle, nullptr),
          "clGetCommandQueueInfo");
    return handle;
}

/// A program's key is its options, and then this.
std::string key_of(const std::vector<KernelFile>& files) {
    std::string key;
    for (const KernelFile& file : files) {
        key.append(1, '\0').append(file.path).append(1, '\0').append(file.source);
    }
    return key;
}

}  // namespace

Lab::Lab(const cl::Device& chosen, std::filesystem::path kernel_dir)
    : device{chosen},
      context{device},
      queue{context, device, CL_QUEUE_PROFILING_ENABLE},
      kernel_dir_{std::move(kernel_dir)},
      scratch_{std::make_shared<ScratchPool>()} {}

Lab::Lab(const cl::CommandQueue& existing, std::filesystem::path kernel_dir)
    : device{owner_of<cl_device_id>(existing, CL_QUEUE_DEVICE), true},
      context{owner_of<cl_context>(existing, CL_QUEUE_CONTEXT), true},
      queue{existing},
      kernel_dir_{std::move(kernel_dir)},
      scratch_{std::make_shared<ScratchPool>()} {
    require_in_order(queue);
}

cl::Program Lab::build(const std::vector<KernelFile>& files, const std::string& options) const {
    const std::string key = options + key_of(files);
    if (!programs_->contains(key)) {
        programs_->emplace(key, build_program(context, files, kernel_dir_, options));
    }
    return programs_->at(key);
}

void Lab::set_allocator(Allocator allocator) {
    allocator_ = std::move(allocator);
}

}  // namespace steps
