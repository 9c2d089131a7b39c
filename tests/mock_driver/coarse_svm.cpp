#include "coarse_svm.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "support/layer.hpp"

namespace {

using layer::real;

struct Block {
    std::string device_copy;
    bool is_mapped = false;
};

std::map<void*, Block> blocks;

bool is_in_step(const std::pair<void* const, Block>& entry) {
    const auto& [memory, block] = entry;
    return !block.is_mapped &&
           std::memcmp(memory, block.device_copy.data(), block.device_copy.size()) == 0;
}

}  // namespace

void enforce_coarse_svm() {
    cl_icd_dispatch& mock = layer::own;
    mock.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, std::size_t room,
                              void* value, std::size_t* size) {
        const cl_device_svm_capabilities coarse = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
        return what == CL_DEVICE_SVM_CAPABILITIES
                   ? layer::answer(&coarse, sizeof coarse, room, value, size)
                   : real.clGetDeviceInfo(device, what, room, value, size);
    };
    mock.clSVMAlloc = [](cl_context context, cl_svm_mem_flags flags, std::size_t bytes,
                         cl_uint alignment) {
        void* memory = real.clSVMAlloc(context, flags, bytes, alignment);
        if (memory != nullptr) {
            blocks[memory] = {std::string(static_cast<const char*>(memory), bytes)};
        }
        return memory;
    };
    mock.clEnqueueSVMFree = [](cl_command_queue queue, cl_uint count, void** memory, auto... rest) {
        std::for_each_n(memory, count, [](void* each) { blocks.erase(each); });
        return real.clEnqueueSVMFree(queue, count, memory, rest...);
    };
    mock.clEnqueueSVMMap = [](cl_command_queue queue, cl_bool blocking, cl_map_flags flags,
                              void* memory, std::size_t bytes, cl_uint waits,
                              const cl_event* wait_for, cl_event* done) {
        const auto found = blocks.find(memory);
        if (found == blocks.end() || !is_in_step(*found)) {
            return CL_INVALID_OPERATION;
        }
        found->second.is_mapped = true;
        return real.clEnqueueSVMMap(queue, blocking, flags, memory, bytes, waits, wait_for, done);
    };
    mock.clEnqueueSVMUnmap = [](cl_command_queue queue, void* memory, cl_uint waits,
                                const cl_event* wait_for, cl_event* done) {
        Block& block = blocks[memory];
        block = {std::string(static_cast<const char*>(memory), block.device_copy.size())};
        return real.clEnqueueSVMUnmap(queue, memory, waits, wait_for, done);
    };
    mock.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint sides,
                                     const std::size_t* offset, const std::size_t* range,
                                     const std::size_t* group, cl_uint waits,
                                     const cl_event* wait_for, cl_event* done) {
        return std::all_of(blocks.begin(), blocks.end(), is_in_step)
                   ? real.clEnqueueNDRangeKernel(queue, kernel, sides, offset, range, group, waits,
                                                 wait_for, done)
                   : CL_INVALID_OPERATION;
    };
}
