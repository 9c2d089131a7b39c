// The host memory that reads, writes and maps use, held to the letter of the specification.
#pragma once

#include <cstddef>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "runner/argument.hpp"
#include "runner/trap.hpp"

namespace exercises {

/// A real driver is often done early, and leaves mapped memory in place. Here each command takes
/// as long as it may. A `command` is a place among the commands that the answer has enqueued.
class HostMemory {
public:
    /// Keeps the data of a non-blocking read from `target` until it is waited for.
    void hold_back(std::size_t command, void* target, Bytes data);

    /// A non-blocking write needs `source` to stay as it is until it is waited for.
    void borrow(std::size_t command, const void* source, std::size_t bytes);

    /// Returns the pointer that the answer gets for `real`. With `copy`, that is to a copy which
    /// may be used only between the wait and the unmap.
    void* map(std::size_t command, void* real, std::size_t bytes, bool writes, bool copy);

    /// Ends the mapping at `pointer`, and returns the driver's own pointer.
    void* unmap(void* pointer);

    /// Every command up to `command` is done.
    void waited(std::size_t command);

    /// The first misuse so far; empty if there is none. Ask at every OpenCL call.
    std::string misuse() const;

    bool has_unread_data() const { return !held_.empty(); }
    bool has_mapping() const;

private:
    struct HeldRead {
        std::size_t command;
        void* target;
        Bytes data;
    };
    struct Borrowed {
        std::size_t command;
        const void* source;
        Bytes data;
        const void* stack;  ///< Where the stack ended at the enqueue.
    };
    struct Mapping {
        enum class State { enqueued, ready, ended, ended_early };
        std::size_t command = 0;
        void* real = nullptr;
        bool writes = false;
        State state = State::enqueued;
        std::optional<Trap> copy;

        void* pointer() const { return copy ? copy->data() : real; }
        bool is_in_use() const { return state == State::enqueued || state == State::ready; }
    };

    std::vector<HeldRead> held_;
    std::vector<Borrowed> borrowed_;
    std::list<Mapping> mappings_;
};

}  // namespace exercises
