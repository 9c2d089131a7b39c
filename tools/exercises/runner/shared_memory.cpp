#include "runner/shared_memory.hpp"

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
        return "Too small a map: it covers only a part of the shared memory.\nMap from the pointer "
               "that clSVMAlloc gave, and count in bytes.";
    }
    found->second.map_command = command;
    found->second.was_writable = found->second.was_writable || for_writing;
    return take_back(start, found->second);
}

std::string SharedMemory::unmapped(void* start, std::size_t waited_for) {
    const auto found = blocks_.find(start);
    if (found == blocks_.end() || found->second.map_command == 0) {
        return "Unmap without map: clEnqueueSVMUnmap was given memory that is not mapped.";
    }
    if (found->second.on_host) {
        found->second.handed_over.assign(static_cast<const char*>(start), found->second.bytes);
    }
    return std::exchange(found->second.map_command, 0) <= waited_for
               ? ""
               : "Enqueued is not done: nothing waited for clEnqueueSVMMap.\nMake it blocking.";
}

std::string SharedMemory::launching(std::size_t command) {
    std::string mistake;
    for (auto& [memory, block] : blocks_) {
        block.last_launch = command;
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
    return mistake;
}

std::string SharedMemory::freeing(void* memory, std::size_t waited_for) {
    const auto block = blocks_.extract(memory);
    if (!block) {
        return memory == nullptr ? ""
                                 : "One release too many: the memory to be freed is not from "
                                   "clSVMAlloc, or is free already.";
    }
    return block.mapped().last_launch <= waited_for
               ? ""
               : "Freed too early: a kernel may still be using the shared memory.\nclSVMFree does "
                 "not wait for the queue.";
}

std::string SharedMemory::leaks() const {
    return blocks_.empty() ? "" : fmt::format("    {} from clSVMAlloc\n", blocks_.size());
}

}  // namespace exercises
