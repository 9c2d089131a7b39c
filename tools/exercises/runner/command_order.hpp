// Which of a host answer's commands it has waited for, by the rules of OpenCL alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include <steps/opencl.hpp>

namespace exercises {

/// What the calls that enqueue something have in common.
struct Command {
    enum class Kind : std::uint8_t { work, marker, barrier };

    const char* call;
    cl_command_queue queue;
    cl_uint waits;
    const cl_event* wait_list;
    cl_event* event;
    bool blocking = false;
    Kind kind = Kind::work;
};

/// A command is done once a wait covers it, however early the device has finished it.
/// Commands are numbered from 1. The number 0 stands for no command, and is always done.
class CommandOrder {
public:
    /// Returns the command's number.
    std::size_t add(const Command& command);

    void finished(cl_command_queue queue);
    void waited(cl_event event);
    void flushed(cl_command_queue queue) { queues_[queue].flushed = nodes_.size() - 1; }
    void forget(cl_event event) { events_.erase(event); }

    bool is_done(std::size_t command) const { return nodes_[command].done; }
    bool is_pending(cl_event event) const;

    /// True if one queue waits for a command of another queue, which has not been flushed since.
    bool lacks_flush() const;

private:
    using Commands = std::vector<std::size_t>;
    struct Node {
        Commands after;
        cl_command_queue queue = nullptr;
        bool done = false;
    };
    struct Queue {
        std::size_t gate = 0;     ///< Every later command of the queue comes after this one.
        Commands open;            ///< The gate, and the commands since.
        std::size_t flushed = 0;  ///< Its commands up to this number have been flushed.
        std::size_t awaited = 0;  ///< Its last command that another queue waits for.
    };

    Commands commands_of(cl_event event) const;
    void mark_done(Commands commands);

    std::vector<Node> nodes_{{.done = true}};
    std::map<cl_command_queue, Queue> queues_;
    std::map<cl_event, std::size_t> events_;
};

}  // namespace exercises
