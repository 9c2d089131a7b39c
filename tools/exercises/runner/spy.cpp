#include "runner/spy.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <steps/error.hpp>

#include "shared/support.hpp"

namespace exercises {
namespace {

/// The simulator's time is not limited, so a loop that launches for ever must be stopped by count.
constexpr std::size_t most_simulated_launches = 5000;

/// The launches of a trial that wait for other threads. A thread that spins makes each slow.
constexpr std::size_t most_pauses = 4;

std::recursive_mutex spy_mutex;
Spy* current_spy = nullptr;
thread_local int unwatched_depth = 0;

template <class T>
T buffer_info(cl_mem buffer, cl_mem_info what) {
    T value = 0;
    clGetMemObjectInfo(buffer, what, sizeof value, &value, nullptr);
    return value;
}

}  // namespace

std::string describe_failed_call(const std::string& call, cl_int status) {
    const steps::ErrorCode error = steps::explain(status);
    return fmt::format("{} failed with {} ({}).\n{}", call, error.name, status, error.hint);
}

Spy::Spy(const Answer& answer, const std::vector<void*>& lent, Orders orders)
    : answer_{answer}, orders_{orders} {
    for (void* object : lent) {
        objects_[object] = {.references = 0};
    }
}

Spy::Access Spy::current() {
    if (unwatched_depth > 0) {
        return {};
    }
    return {std::unique_lock{spy_mutex}, current_spy};
}

Spy::Watching::Watching(Spy& spy) {
    const std::lock_guard lock{spy_mutex};
    current_spy = &spy;
}

Spy::Watching::~Watching() {
    const std::lock_guard lock{spy_mutex};
    current_spy = nullptr;
}

Spy::Unwatched::Unwatched() {
    ++unwatched_depth;
}

Spy::Unwatched::~Unwatched() {
    --unwatched_depth;
}

void Spy::before_call() {
    if (mistake_.empty()) {  // After a mistake, the memory that it looks at may be gone.
        mistake_ = memory_.misuse();
    }
}

void Spy::failed(const char* call, cl_int status) {
    note_mistake(describe_failed_call(call, status));
}

void Spy::building(const char* options) {
    calls_.build_options = options != nullptr ? std::optional<std::string>{options} : std::nullopt;
}

void Spy::build_failed(cl_program program) {
    if (mistake_.empty()) {
        const Unwatched unwatched;
        failed_build_ = cl::Program{program, true};
    }
}

void Spy::kernel_not_found(const std::string& name) {
    if (mistake_.empty()) {
        missing_kernel_ = name;
    }
}

void Spy::created(void* object, const char* call) {
    buffers_.erase(object);  // An earlier kernel may have had this handle.
    kernels_.forget(object);
    objects_[object] = {call};
}

bool Spy::may_release(void* object, const char* call) {
    const auto found = objects_.find(object);
    if (found == objects_.end() || found->second.references > 0) {
        return true;
    }
    note_mistake(
        fmt::format("One release too many: {} was given an object that the function {}.", call,
                    found->second.made_by.empty() ? "did not create" : "had released already"));
    return false;
}

void Spy::retained(void* object, int change) {
    if (const auto found = objects_.find(object); found != objects_.end()) {
        found->second.references += change;
    }
}

// A released event is forgotten: calls that we do not see make events too, and may reuse its
// handle.
void Spy::retained(cl_event event, int change) {
    const auto found = events_.find(event);
    if (found != events_.end() && (found->second.references += change) == 0) {
        events_.erase(found);
        order_.forget(event);
    }
}

void Spy::argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value) {
    kernels_.argument_set(kernel, index, bytes, value);
    note_mistake(describe_wrong_type(kernel, index, bytes, value));
    if (value == nullptr || bytes != sizeof(cl_mem) ||
        !parameter_type(kernel, index).ends_with('*')) {
        return;
    }
    cl_mem buffer = nullptr;
    std::memcpy(&buffer, value, bytes);
    const auto found = objects_.find(buffer);
    if (found != objects_.end() &&
        (found->second.references > 0 || found->second.made_by.empty())) {
        buffers_[kernel][index] = buffer_info<std::size_t>(buffer, CL_MEM_SIZE);
    }
}

bool Spy::tests_threads() {
    return orders_.simulated && pauses_++ < most_pauses;
}

bool Spy::may_launch(cl_kernel kernel, const std::vector<std::size_t>& range) {
    if (orders_.simulated && calls_.launches >= most_simulated_launches) {
        note_mistake(fmt::format(
            "Too many launches: the trial took more than {}.\nLook for an endless loop, or give "
            "each launch more of the work.",
            most_simulated_launches));
    }
    note_mistake(kernels_.launching(kernel));
    note_mistake(shared_.launching(kernel));
    cl_program program = nullptr;
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, nullptr);
    lent_kernel_ = objects_.contains(program) && objects_.at(program).made_by.empty();

    const std::string list = list_buffers(kernel, buffers_[kernel]);
    clues_["launch"] = fmt::format("The last launch had {} work-items{}.\n",
                                   fmt::join(range, " x "), list.empty() ? "" : "; " + list);
    if (lent_kernel_) {
        note_mistake(describe_small_buffer(kernel, buffers_[kernel],
                                           std::min(orders_.elements, range.front())));
    }
    // The verdict is settled by the first mistake, and a launch after it may only do harm.
    return mistake_.empty() && !orders_.skip_kernels;
}

void Spy::launched(const Command& command) {
    ++calls_.launches;
    shared_.launched(enqueued(command));
    if (command.event != nullptr) {
        const Unwatched unwatched;
        calls_.launch_events.emplace_back(*command.event, true);
    }
}

std::size_t Spy::enqueued(const Command& command) {
    if (command.event != nullptr) {
        events_[*command.event] = {command.call};
    }
    if (command.blocking) {
        ++calls_.waits;
        calls_.lacks_flush = calls_.lacks_flush || order_.lacks_flush();
    }
    const Unwatched unwatched;
    const std::size_t number = order_.add(command);
    memory_.catch_up();
    return number;
}

bool Spy::may_transfer(const char* call, cl_mem buffer, std::size_t offset, std::size_t bytes) {
    const auto size = buffer_info<std::size_t>(buffer, CL_MEM_SIZE);
    if (size > 0 && offset + bytes > size) {
        note_mistake(fmt::format("{}\nThe buffer has {} bytes, and this call needs {}.",
                                 describe_failed_call(call, CL_INVALID_VALUE), size,
                                 offset + bytes));
    } else if (bytes * sizeof(cl_int) == size) {
        clues_.emplace("bytes", fmt::format("{} moved {} bytes of a buffer of {}. OpenCL counts in "
                                            "bytes, never in elements.\n",
                                            call, bytes, size));
    } else if (bytes == sizeof(Bytes)) {
        clues_.emplace("bytes",
                       fmt::format("{} moved {} bytes. That is also sizeof a std::vector, which "
                                   "does not depend on the number of its elements.\n",
                                   call, bytes));
    }
    return offset + bytes <= size;
}

void Spy::wrote(const Command& command, const void* source, std::size_t bytes) {
    ++calls_.writes;
    const std::size_t number = enqueued(command);
    if (!command.blocking) {
        memory_.borrow(number, source, bytes);
    }
}

void Spy::read(const Command& command, const Read& read) {
    ++calls_.reads;
    calls_.bytes_read += read.bytes;
    const std::size_t number = enqueued(command);
    if (!command.blocking) {
        const Unwatched unwatched;
        memory_.hold_back(number, read);
        clues_.emplace("wait", "A read was non-blocking. Its data is there only after the wait.\n");
    }
}

void* Spy::mapped(const Command& command, cl_mem buffer, void* pointer, cl_map_flags flags,
                  std::size_t bytes) {
    if ((flags & CL_MAP_READ) != 0) {
        ++calls_.reads;
        calls_.bytes_read += bytes;
    } else {
        ++calls_.writes;
    }
    ++calls_.maps;
    // A map of the host's own memory must return that memory.
    const bool copy = (buffer_info<cl_mem_flags>(buffer, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) == 0;
    return memory_.map(enqueued(command), pointer, bytes, flags != CL_MAP_READ, copy);
}

void* Spy::unmapping(void* pointer) {
    before_call();
    return memory_.unmap(pointer);
}

void Spy::svm_allocated(cl_context context, void* memory, std::size_t bytes) {
    const Unwatched unwatched;
    const cl::Device device = cl::Context{context, true}.getInfo<CL_CONTEXT_DEVICES>().front();
    shared_.allocated(memory, bytes, device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU);
}

void Spy::svm_mapped(const Command& command, void* start, std::size_t bytes, cl_map_flags flags) {
    ++calls_.maps;
    note_mistake(shared_.mapped(start, bytes, flags != CL_MAP_READ, enqueued(command)));
}

bool Spy::may_free_svm(void* memory, bool in_its_turn) {
    const std::string mistake = shared_.freeing(memory, in_its_turn);
    note_mistake(mistake);
    return mistake.empty();
}

void Spy::asked_for_time(cl_event event) {
    if (order_.is_pending(event)) {
        note_mistake(
            "Missing wait: the event's time was read before the event had completed.\nNothing had "
            "waited for it. Call wait() on the event first.");
    }
}

void Spy::waited(cl_event event) {
    const Unwatched unwatched;
    ++calls_.waits;
    order_.waited(event);
    memory_.catch_up();
}

void Spy::finished(cl_command_queue queue) {
    const Unwatched unwatched;
    ++calls_.waits;
    order_.finished(queue);
    memory_.catch_up();
}

std::string Spy::aligned_with_file(const std::string& source) const {
    const std::string kernel = trimmed(source);
    const std::size_t place = answer_.text.find(kernel);
    if (kernel.empty() || place == std::string::npos) {
        return source;
    }
    const std::string above = answer_.text.substr(0, place);
    return std::string(std::count(above.begin(), above.end(), '\n'), '\n') + kernel + '\n';
}

std::string Spy::first_mistake() const {
    if (mistake_.empty() && memory_.has_unread_data()) {
        return "Missing wait: the function returned, and nothing had waited for its non-blocking "
               "read.\nOn a fast device the data may be there by luck. Make the read blocking, or "
               "wait for it before using the data.";
    }
    return mistake_;
}

std::string Spy::clues() const {
    std::string text;
    for (const auto& [kind, clue] : clues_) {
        text += clue;
    }
    return text;
}

std::string Spy::unfinished_business() const {
    return !memory_.has_mapping() ? ""
                                  : "Map without unmap: a buffer is still mapped when the function "
                                    "returns.\nEach map needs its enqueueUnmapMemObject.";
}

std::string Spy::leaks() const {
    std::map<std::string, int> count_by_call;
    for (const auto& [handle, object] : objects_) {
        if (object.references > 0 && !object.made_by.empty()) {
            ++count_by_call[object.made_by];
        }
    }
    for (const auto& [handle, event] : events_) {
        ++count_by_call[std::string{event.made_by} + " (its event)"];
    }
    std::string list = shared_.leaks();
    for (const auto& [call, count] : count_by_call) {
        list += fmt::format("    {} from {}\n", count, call);
    }
    return list.empty() ? "" : "Leak: these objects were created and never released.\n" + list;
}

void Spy::note_mistake(const std::string& message) {
    if (mistake_.empty()) {
        mistake_ = message;
    }
}

}  // namespace exercises
