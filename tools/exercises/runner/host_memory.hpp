// The host memory that reads, writes and maps use, held to the letter of the specification.
#pragma once

#include <cstddef>
#include <list>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "runner/argument.hpp"
#include "runner/command_order.hpp"
#include "runner/trap.hpp"

namespace exercises {

/// The driver reads `bytes` into `staged`, and the answer has asked for them at `target`.
struct Read {
    void* target;
    const void* staged;
    std::size_t bytes;
    cl_event event;
};

/// A real driver is often done early, and leaves mapped memory in place. Here each command takes
/// as long as it may. A `command` is a number from CommandOrder.
class HostMemory {
public:
    explicit HostMemory(const CommandOrder& order) : order_{order} {}

    /// Keeps the data of a non-blocking read from its target until it is waited for.
    void hold_back(std::size_t command, const Read& read);

    /// A non-blocking write needs `source` to stay as it is until it is waited for.
    void borrow(std::size_t command, const void* source, std::size_t bytes);

    /// Returns the pointer that the answer gets for `real`. With `copy`, that is to a copy which
    /// may be used only between the wait and the unmap.
    void* map(std::size_t command, void* real, std::size_t bytes, bool writes, bool copy);

    /// Ends the mapping at `pointer`, and returns the driver's own pointer.
    void* unmap(void* pointer);

    /// Call it after each wait.
    void catch_up();

    /// The first misuse so far; empty if there is none. Ask at every OpenCL call.
    std::string misuse() const;

    bool has_unread_data() const { return !held_.empty(); }
    bool has_mapping() const;

private:
    struct HeldRead {
        std::size_t command;
        Read read;
    };
    struct Borrowed {
        std::size_t command;
        const void* source;
        Bytes data;
        const void* stack;  ///< Where the stack ended at the enqueue.
        std::thread::id thread = std::this_thread::get_id();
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

    const CommandOrder& order_;
    std::vector<HeldRead> held_;
    std::vector<Borrowed> borrowed_;
    std::list<Mapping> mappings_;
};

}  // namespace exercises
