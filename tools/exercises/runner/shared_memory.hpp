// The rules of coarse-grained shared virtual memory, which a CPU's driver does not enforce.
#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace exercises {

/// Follows a host answer's allocations. A function that returns text returns a mistake, or nothing.
/// Commands are numbered from 1, and the answer has waited for those up to `waited_for`.
class SharedMemory {
public:
    /// `on_host` says that the checker can read the memory even while it is not mapped.
    void allocated(void* memory, std::size_t bytes, bool on_host);
    std::string mapped(void* start, std::size_t bytes, bool for_writing, std::size_t command);
    std::string unmapped(void* start, std::size_t waited_for);
    std::string launching(std::size_t command);
    std::string freeing(void* memory, std::size_t waited_for);
    std::string leaks() const;

private:
    struct Block {
        std::size_t bytes;
        bool on_host;
        std::string handed_over;      ///< What it must hold until the next map or launch, if known.
        std::size_t map_command = 0;  ///< 0 unless it is mapped.
        std::size_t last_launch = 0;
        bool was_writable = false;
    };

    static std::string take_back(const void* memory, Block& block);

    std::map<void*, Block> blocks_;
};

}  // namespace exercises
