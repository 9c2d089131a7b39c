// Queues, events and the order of commands.
//
// A command runs within the call that enqueues it. Only a user event can hold it back, and then
// it runs within the call that sets that event.
#pragma once

#include "simulator/driver/device.hpp"
#include "simulator/driver/races.hpp"

namespace driver {

struct Queue : Handled<Queue, cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
    std::shared_ptr<Context> context;
    cl_command_queue_properties flags = 0;
    std::vector<cl_queue_properties> properties;
    cl_uint size = 0;  ///< Of a queue on the device.
    std::uint64_t next_id = 0;
    Ranges ended;    ///< Its commands that have run, and their pasts.
    Ranges barrier;  ///< Those of them that every later command comes after.

    bool has(cl_command_queue_properties flag) const { return (flags & flag) != 0; }
};

struct Event : Handled<Event, cl_event, CL_INVALID_EVENT> {
    struct Callback {
        void(CL_CALLBACK* notify)(cl_event, cl_int, void*);
        cl_int status;
        void* data;
    };

    std::shared_ptr<Context> context;
    std::shared_ptr<Queue> queue;  ///< Null for a user event.
    cl_command_type type = CL_COMMAND_USER;
    cl_int status = CL_SUBMITTED;
    Stamp stamp;
    cl_ulong queued_at = 0;
    cl_ulong started_at = 0;
    cl_ulong ended_at = 0;
    std::vector<Callback> callbacks;

    bool has_ended() const { return status <= CL_COMPLETE; }

    /// Call it when the host learns the status. What it enqueues from then on comes after.
    void show_to_host() const;

    /// Starts the callbacks whose status has been reached.
    void call_back();
};

using Events = std::vector<std::shared_ptr<Event>>;

/// Fails with `invalid` for a handle that is no event.
Events events_of(cl_uint count, const cl_event* list, cl_int invalid);

/// Gives up the lock until all have ended. False if one has failed.
bool wait_for(const Events& events);

/// The commands of `queue` that a user event holds back.
Events held_back(const Queue& queue);

/// Runs the commands that no longer wait for anything.
void run_ready_commands();

/// Gives callbacks that are under way a moment to end, as they have on most drivers by the time
/// that a wait returns.
void let_callbacks_end();

/// The parameters that all clEnqueue calls share.
class Command {
public:
    using Work = std::function<void(const Stamp&)>;

    Command(cl_command_queue handle, cl_uint count, const cl_event* wait_list, cl_event* event);

    /// `name` is for messages.
    void enqueue(cl_command_type type, std::string name, Work work, cl_bool blocking = CL_FALSE);

    /// Fails unless `context` is the queue's.
    void check_context(const std::shared_ptr<Context>& context) const;

    Queue& queue;

private:
    Events waits_;
    cl_event* event_;
};

/// As Entry, for a function that takes a Command in place of those parameters.
template <auto Function>
struct Enqueue;

template <class Result, class... Parameters, Result (*Function)(Command&, Parameters...)>
struct Enqueue<Function> {
    static cl_int call(cl_command_queue queue, RawOf<Parameters>... raw, cl_uint count,
                       const cl_event* wait_list, cl_event* event) {
        return guarded([&] {
            Command command{queue, count, wait_list, event};
            Function(command, Given<Parameters>::from(raw)...);
        });
    }

    static void* map(cl_command_queue queue, RawOf<Parameters>... raw, cl_uint count,
                     const cl_event* wait_list, cl_event* event, cl_int* code) {
        void* mapped = nullptr;
        tell(code, guarded([&] {
                 Command command{queue, count, wait_list, event};
                 mapped = Function(command, Given<Parameters>::from(raw)...);
             }));
        return mapped;
    }
};

}  // namespace driver
