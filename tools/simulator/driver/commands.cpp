#include "simulator/driver/commands.hpp"

#include <algorithm>
#include <chrono>
#include <list>
#include <utility>

namespace driver {
namespace {

struct Job {
    std::shared_ptr<Event> event;
    Command::Work work;
    Events waits;    ///< Its wait list. If one of these fails, so does it.
    Events earlier;  ///< The commands held back in its queue that it comes after.
    bool follows_all = false;
    bool is_barrier = false;
};

/// Those that are held back, in the order of their calls.
std::list<Job>& jobs() {
    return lasting<std::list<Job>>();
}

cl_ulong nanoseconds() {
    return std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

bool have_ended(const Events& events) {
    return std::all_of(events.begin(), events.end(),
                       [](const auto& event) { return event->has_ended(); });
}

bool have_succeeded(const Events& events) {
    return std::all_of(events.begin(), events.end(),
                       [](const auto& event) { return event->status == CL_COMPLETE; });
}

bool is_ready(const Job& job) {
    return have_ended(job.waits) && have_ended(job.earlier);
}

Events earlier_than(const Job& job) {
    Events earlier;
    // NOLINTNEXTLINE(modernize-loop-convert): the oldest library has no views::reverse.
    for (auto other = jobs().rbegin(); other != jobs().rend(); ++other) {
        if (other->event->queue == job.event->queue && (job.follows_all || other->is_barrier)) {
            earlier.push_back(other->event);
            if (other->is_barrier && other->follows_all) {
                break;
            }
        }
    }
    return earlier;
}

cl_int status_after(const Job& job) {
    try {
        require(have_succeeded(job.waits), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        if (job.work) {
            job.work(job.event->stamp);
        }
        return CL_COMPLETE;
    } catch (const Failure& failure) {
        return failure.code;
    }
}

void run(const Job& job) {
    Event& event = *job.event;
    for (const Events* events : {&job.waits, &job.earlier}) {
        for (const auto& before : *events) {
            event.stamp.past |= before->stamp.past;
        }
    }
    event.started_at = nanoseconds();
    event.status = status_after(job);
    event.ended_at = std::max(nanoseconds(), event.started_at + 1);
    event.queue->ended |= event.stamp.past;
    if (job.is_barrier) {
        event.queue->barrier |= event.stamp.past;
    }
    event.call_back();
}

}  // namespace

Events events_of(cl_uint count, const cl_event* list, cl_int invalid) {
    require((count == 0) == (list == nullptr), invalid);
    Events events;
    for (cl_uint i = 0; i < count; ++i) {
        events.push_back(Event::from(list[i], invalid).shared());
    }
    return events;
}

bool wait_for(const Events& events) {
    auto& lock = lasting<Lock>();
    lock.changed.wait(lock.mutex, [&] { return have_ended(events); });
    for (const auto& event : events) {
        event->show_to_host();
    }
    let_callbacks_end();
    return have_succeeded(events);
}

Events held_back(const Queue& queue) {
    Events events;
    for (const Job& job : jobs()) {
        if (job.event->queue.get() == &queue) {
            events.push_back(job.event);
        }
    }
    return events;
}

void run_ready_commands() {
    // A command waits only for older ones, so one pass is enough.
    for (auto job = jobs().begin(); job != jobs().end();) {
        if (is_ready(*job)) {
            run(*job);
            job = jobs().erase(job);
        } else {
            ++job;
        }
    }
    lasting<Lock>().changed.notify_all();
}

Command::Command(cl_command_queue handle, cl_uint count, const cl_event* wait_list, cl_event* event)
    : queue{Queue::from(handle)},
      waits_{events_of(count, wait_list, CL_INVALID_EVENT_WAIT_LIST)},
      event_{event} {
    require(!queue.has(CL_QUEUE_ON_DEVICE), CL_INVALID_COMMAND_QUEUE);
    for (const auto& wait : waits_) {
        check_context(wait->context);
    }
}

void Command::check_context(const std::shared_ptr<Context>& context) const {
    require(context == queue.context, CL_INVALID_CONTEXT);
}

void Command::enqueue(cl_command_type type, std::string name, Work work, cl_bool blocking) {
    const bool in_order = !queue.has(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const auto event = std::make_shared<Event>();
    Job job{event, std::move(work), waits_};
    job.is_barrier = in_order || type == CL_COMMAND_BARRIER;
    job.follows_all =
        in_order || (waits_.empty() && (type == CL_COMMAND_BARRIER || type == CL_COMMAND_MARKER));

    event->context = queue.context;
    event->queue = queue.shared();
    event->type = type;
    event->status = CL_QUEUED;
    event->queued_at = nanoseconds();
    const std::uint64_t id = queue.next_id++;
    event->stamp = {id, {id, id + 1}, std::move(name)};
    event->stamp.past |= host_past();
    event->stamp.past |= job.follows_all ? queue.ended : queue.barrier;

    job.earlier = earlier_than(job);
    if (is_ready(job)) {
        run(job);
        // A program that looks at no event's status still hears of a launch that was refused.
        require(event->status == CL_COMPLETE || !have_succeeded(waits_), event->status);
    } else {
        jobs().push_back(std::move(job));
    }
    require(blocking == CL_FALSE || wait_for({event}),
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    if (event_ != nullptr) {
        *event_ = event->hand_out();
    }
}

}  // namespace driver
