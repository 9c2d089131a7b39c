#include <chrono>
#include <deque>
#include <thread>

#include "simulator/driver/commands.hpp"

namespace driver {
namespace {

constexpr std::chrono::milliseconds moment_for_callbacks{100};

/// Events' callbacks have a thread of their own, because a program may register one while it
/// holds a mutex that the callback takes.
struct Caller {
    struct Call {
        Event::Callback callback;
        std::shared_ptr<Event> event;
    };

    std::deque<Call> calls;  ///< The first is under way.
    std::thread::id thread;

    void add(const Call& call) {
        calls.push_back(call);
        if (thread == std::thread::id{}) {
            std::thread started{[this] { serve(); }};
            thread = started.get_id();
            started.detach();
        }
        lasting<Lock>().changed.notify_all();
    }

    [[noreturn]] void serve() {
        auto& lock = lasting<Lock>();
        for (;;) {
            guarded([&] {
                lock.changed.wait(lock.mutex, [&] { return !calls.empty(); });
                after_call([call = calls.front().callback, event = calls.front().event->handle()] {
                    call.notify(event, call.status, call.data);
                });
            });
            guarded([&] {
                calls.pop_front();
                lock.changed.notify_all();
            });
        }
    }
};

cl_event create_user_event(Context& context) {
    const auto event = std::make_shared<Event>();
    event->context = context.shared();
    return event->hand_out();
}

void set_user_event(Event& event, cl_int status) {
    require(event.type == CL_COMMAND_USER, CL_INVALID_EVENT);
    require(status <= CL_COMPLETE, CL_INVALID_VALUE);
    require(!event.has_ended(), CL_INVALID_OPERATION);
    event.status = status;
    event.stamp.past = host_past();
    event.call_back();
    run_ready_commands();
}

void wait_for_events(cl_uint count, const cl_event* list) {
    require(count > 0 && list != nullptr, CL_INVALID_VALUE);
    const Events events = events_of(count, list, CL_INVALID_EVENT);
    for (const auto& event : events) {
        require(event->context == events[0]->context, CL_INVALID_CONTEXT);
    }
    require(wait_for(events), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

void watch_event(Event& event, cl_int status, decltype(Event::Callback::notify) notify,
                 void* data) {
    require(notify != nullptr && status >= CL_COMPLETE && status <= CL_SUBMITTED, CL_INVALID_VALUE);
    event.callbacks.push_back({notify, status, data});
    event.call_back();
}

Answer event_info(Event& event, cl_event_info what) {
    // clang-format off
    switch (what) {
        case CL_EVENT_COMMAND_QUEUE: return event.queue ? event.queue->handle() : nullptr;
        case CL_EVENT_CONTEXT: return event.context->handle();
        case CL_EVENT_COMMAND_TYPE: return event.type;
        case CL_EVENT_REFERENCE_COUNT: return event.references();
        case CL_EVENT_COMMAND_EXECUTION_STATUS:
            event.show_to_host();
            return event.status;
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

Answer profiling_info(Event& event, cl_profiling_info what) {
    require(
        event.queue && event.queue->has(CL_QUEUE_PROFILING_ENABLE) && event.status == CL_COMPLETE,
        CL_PROFILING_INFO_NOT_AVAILABLE);
    event.show_to_host();
    // clang-format off
    switch (what) {
        case CL_PROFILING_COMMAND_QUEUED:
        case CL_PROFILING_COMMAND_SUBMIT: return event.queued_at;
        case CL_PROFILING_COMMAND_START: return event.started_at;
        case CL_PROFILING_COMMAND_END:
        case CL_PROFILING_COMMAND_COMPLETE: return event.ended_at;
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

}  // namespace

void Event::show_to_host() const {
    if (has_ended()) {
        host_past() |= stamp.past;
    }
}

void Event::call_back() {
    std::erase_if(callbacks, [&](const Callback& callback) {
        if (status > callback.status) {
            return false;
        }
        if (callback.status == CL_COMPLETE) {
            show_to_host();
        }
        const cl_int told = status < 0 ? status : callback.status;
        lasting<Caller>().add({{callback.notify, told, callback.data}, shared()});
        return true;
    });
}

void let_callbacks_end() {
    auto& lock = lasting<Lock>();
    const auto& caller = lasting<Caller>();
    if (std::this_thread::get_id() != caller.thread) {
        lock.changed.wait_for(lock.mutex, moment_for_callbacks,
                              [&] { return caller.calls.empty(); });
    }
}

void add_event_calls(cl_icd_dispatch& table) {
    table.clCreateUserEvent = Entry<create_user_event>::create;
    table.clSetUserEventStatus = Entry<set_user_event>::call;
    table.clWaitForEvents = Entry<wait_for_events>::call;
    table.clSetEventCallback = Entry<watch_event>::call;
    table.clRetainEvent = Entry<Event::add_reference>::call;
    table.clReleaseEvent = Entry<Event::drop_reference>::call;
    table.clGetEventInfo = Entry<event_info>::query;
    table.clGetEventProfilingInfo = Entry<profiling_info>::query;
}

}  // namespace driver
