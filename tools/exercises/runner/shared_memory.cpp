#include "runner/shared_memory.hpp"

#include <set>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <steps/poison.hpp>

namespace exercises {

void SharedMemory::allocated(void* memory, std::size_t bytes, bool on_host) {
    const std::string poison(on_host ? bytes : 0, steps::poison_value<char>());
    poison.copy(static_cast<char*>(memory), poison.size());
    blocks_[memory] = {bytes, on_host, poison};
}

std::string SharedMemory::take_back(const void* memory, Block& block) {
    const std::string before = std::exchange(block.handed_over, "");
    return before == std::string_view{static_cast<const char*>(memory), before.size()}
               ? ""
               : "Write outside the map: the host changed the shared memory while it was not "
                 "mapped.\nA GPU would not see that. Write after the map, and before the unmap.";
}

std::string SharedMemory::mapped(void* start, std::size_t bytes, bool for_writing,
                                 std::size_t command) {
    const auto found = blocks_.find(start);
    if (found == blocks_.end() || bytes < found->second.bytes) {
        return "Map too small: it covers only a part of the shared memory.\nMap from the pointer "
               "that clSVMAlloc gave, and count in bytes.";
    }
    found->second.map_command = command;
    found->second.was_writable = found->second.was_writable || for_writing;
    return take_back(start, found->second);
}

std::string SharedMemory::unmapped(void* start) {
    const auto found = blocks_.find(start);
    if (found == blocks_.end() || found->second.map_command == 0) {
        return "Unmap without map: clEnqueueSVMUnmap was given memory that is not mapped.";
    }
    Block& block = found->second;
    if (!order_.is_done(std::exchange(block.map_command, 0))) {
        return "Missing wait: nothing waited for clEnqueueSVMMap.\nMake it blocking.";
    }
    if (block.on_host) {
        block.handed_over.assign(static_cast<const char*>(start), block.bytes);
    }
    const auto* words = static_cast<const void* const*>(start);
    const std::size_t count = block.bytes / sizeof(void*);
    block.words.assign(words, words + count);
    return "";
}

void SharedMemory::argument_set(cl_kernel kernel, cl_uint index, const void* pointer) {
    arguments_[kernel][index] = pointer;
}

const SharedMemory::Block* SharedMemory::block_at(const void* pointer) const {
    const auto next = blocks_.upper_bound(pointer);
    if (next == blocks_.begin()) {
        return nullptr;
    }
    const auto& [start, block] = *std::prev(next);
    return std::less<const void*>{}(pointer, static_cast<const char*>(start) + block.bytes)
               ? &block
               : nullptr;
}

std::string SharedMemory::describe_unlisted(cl_kernel kernel) {
    std::set<const Block*> given;
    for (const auto& [index, pointer] : arguments_[kernel]) {
        given.insert(block_at(pointer));
    }
    for (const void* pointer : listed_[kernel]) {
        given.insert(block_at(pointer));
    }
    given.erase(nullptr);
    for (const Block* block : given) {
        for (const void* word : block->words) {
            if (const Block* reached = block_at(word);
                reached != nullptr && !given.contains(reached)) {
                return "Unlisted memory: the kernel can follow a pointer into an allocation that "
                       "it was not given.\nA GPU may be unable to reach that memory. Use one "
                       "allocation for all the data, or list the others with clSetKernelExecInfo "
                       "and CL_KERNEL_EXEC_INFO_SVM_PTRS.";
            }
        }
    }
    return "";
}

std::string SharedMemory::launching(cl_kernel kernel) {
    std::string mistake;
    for (auto& [memory, block] : blocks_) {
        if (!block.was_writable) {
            mistake =
                "No map: a kernel was launched, and the shared memory was never mapped for "
                "writing.\nA GPU would not see what the host wrote there.";
        } else if (block.map_command != 0) {
            mistake =
                "Map without unmap: a kernel was launched while the shared memory was mapped.\n"
                "clEnqueueSVMUnmap gives it back to the device.";
        } else if (mistake.empty()) {
            mistake = take_back(memory, block);
        }
    }
    return mistake.empty() ? describe_unlisted(kernel) : mistake;
}

void SharedMemory::launched(std::size_t command) {
    for (auto& [memory, block] : blocks_) {
        block.last_launch = command;
    }
}

std::string SharedMemory::freeing(void* memory, bool in_its_turn) {
    const auto block = blocks_.extract(memory);
    if (!block) {
        return memory == nullptr ? ""
                                 : "One release too many: the memory to be freed is not from "
                                   "clSVMAlloc, or is free already.";
    }
    return in_its_turn || order_.is_done(block.mapped().last_launch)
               ? ""
               : "Freed too early: a kernel may still be using the shared memory.\nclSVMFree does "
                 "not wait for the queue.";
}

std::string SharedMemory::leaks() const {
    return blocks_.empty() ? "" : fmt::format("    {} from clSVMAlloc\n", blocks_.size());
}

}  // namespace exercises
