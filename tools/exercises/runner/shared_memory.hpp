// The rules of coarse-grained shared virtual memory, which a CPU's driver does not enforce.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "runner/command_order.hpp"

namespace exercises {

/// Follows a host answer's allocations. A function that returns text returns a mistake, or nothing.
class SharedMemory {
public:
    explicit SharedMemory(const CommandOrder& order) : order_{order} {}

    using Pointers = std::vector<const void*>;

    /// `on_host` says that the checker can read the memory even while it is not mapped.
    void allocated(void* memory, std::size_t bytes, bool on_host);
    std::string mapped(void* start, std::size_t bytes, bool for_writing, std::size_t command);
    std::string unmapped(void* start);
    void argument_set(cl_kernel kernel, cl_uint index, const void* pointer);
    void listed(cl_kernel kernel, Pointers pointers) { listed_[kernel] = std::move(pointers); }
    std::string launching(cl_kernel kernel);
    void launched(std::size_t command);
    std::string freeing(void* memory, bool in_its_turn);
    std::string leaks() const;

private:
    struct Block {
        std::size_t bytes;
        bool on_host;
        std::string handed_over;      ///< What it must hold until the next map or launch, if known.
        std::size_t map_command = 0;  ///< 0 unless it is mapped.
        std::size_t last_launch = 0;
        bool was_writable = false;
        Pointers words;  ///< What it held at the last unmap. Any of them may be a pointer.
    };

    static std::string take_back(const void* memory, Block& block);
    const Block* block_at(const void* pointer) const;
    std::string describe_unlisted(cl_kernel kernel);

    const CommandOrder& order_;
    std::map<const void*, Block> blocks_;
    std::map<cl_kernel, std::map<cl_uint, const void*>> arguments_;
    std::map<cl_kernel, Pointers> listed_;  ///< By clSetKernelExecInfo.
};

}  // namespace exercises
