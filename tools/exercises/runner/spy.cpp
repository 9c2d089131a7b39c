#include "runner/spy.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include <fmt/format.h>
#include <steps/error.hpp>

#include "runner/kernel_build.hpp"
#include "shared/support.hpp"

namespace exercises {
namespace {

thread_local Spy* current_spy = nullptr;

bool takes_float(cl_kernel kernel, cl_uint index) {
    std::array<char, 64> type{};
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, type.size(), type.data(), nullptr);
    return std::string{type.data()} == "float";
}

}  // namespace

std::string describe_failed_call(const std::string& call, cl_int status) {
    const steps::ErrorCode error = steps::explain(status);
    return fmt::format("{} failed with {} ({}).\n{}", call, error.name, status, error.hint);
}

Spy::Spy(const Answer& answer, const std::vector<void*>& lent) : answer_{answer} {
    for (void* object : lent) {
        objects_[object] = {.references = 0};
    }
}

Spy* Spy::current() {
    return current_spy;
}

Spy::Scope::Scope(Spy* spy) : previous_{std::exchange(current_spy, spy)} {}

Spy::Scope::~Scope() {
    current_spy = previous_;
}

void Spy::failed(const char* call, cl_int status) {
    note_mistake(describe_failed_call(call, status));
}

void Spy::build_failed(cl_program program) {
    const Scope unwatched{nullptr};
    note_mistake(does_not_compile(build_log(cl::Program{program, true}, answer_)));
}

void Spy::created(void* object, const char* call) {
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
    }
}

void Spy::argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value) {
    if (value == nullptr || !takes_float(kernel, index)) {
        return;
    }
    if (bytes != sizeof(float)) {
        note_mistake(fmt::format(
            "Argument of the wrong type: argument {} is a float of 4 bytes, and was given {} "
            "bytes.\nIn C++, 2.5 is a double and 2.5F is a float.",
            index, bytes));
        return;
    }
    // The bits of a small int, read as a float, are subnormal or not a number.
    float number = 0;
    std::memcpy(&number, value, sizeof number);
    if (std::fpclassify(number) == FP_SUBNORMAL || std::isnan(number)) {
        note_mistake(fmt::format(
            "Argument of the wrong type: argument {} is a float, and was given the bits of an "
            "integer.\nOpenCL checks only the size, and converts nothing: the kernel saw {:g}.",
            index, number));
    }
}

void Spy::launched(const cl_event* event) {
    ++calls_.launches;
    enqueued("clEnqueueNDRangeKernel", false, event);
    if (event != nullptr) {
        const Scope unwatched{nullptr};
        calls_.launch_events.emplace_back(*event, true);
    }
}

void Spy::wrote(cl_mem buffer, std::size_t bytes, bool blocking, const cl_event* event) {
    ++calls_.writes;
    transferred("clEnqueueWriteBuffer", buffer, bytes);
    enqueued("clEnqueueWriteBuffer", blocking, event);
}

void Spy::read(cl_mem buffer, std::size_t bytes, bool blocking, const cl_event* event) {
    ++calls_.reads;
    calls_.bytes_read += bytes;
    transferred("clEnqueueReadBuffer", buffer, bytes);
    enqueued("clEnqueueReadBuffer", blocking, event);
}

void Spy::mapped(void* pointer, cl_map_flags flags, std::size_t bytes, bool blocking,
                 const cl_event* event) {
    if ((flags & CL_MAP_READ) != 0) {
        ++calls_.reads;
        calls_.bytes_read += bytes;
    } else {
        ++calls_.writes;
    }
    ++calls_.maps;
    enqueued("clEnqueueMapBuffer", blocking, event);
    mappings_.emplace(pointer, commands_);
}

void Spy::unmapped(void* pointer) {
    const auto found = mappings_.find(pointer);
    if (found == mappings_.end()) {
        return;
    }
    if (found->second > commands_waited_for_) {
        note_mistake("Enqueued is not done: nothing waited for a non-blocking map.\nPass CL_TRUE.");
    }
    mappings_.erase(found);
}

void Spy::hold_back(void* target, Bytes data) {
    held_.push_back({commands_, target, std::move(data)});
    clues_.emplace("wait", "A read was non-blocking. Its data is there only after the wait.\n");
}

void Spy::waited(cl_event event) {
    const auto found = events_.find(event);
    const std::size_t command = found != events_.end() ? found->second.command : commands_;
    commands_waited_for_ = std::max(commands_waited_for_, command);
    while (!held_.empty() && held_.front().command <= commands_waited_for_) {
        std::memcpy(held_.front().target, held_.front().data.data(), held_.front().data.size());
        held_.erase(held_.begin());
    }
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
    if (mistake_.empty() && !held_.empty()) {
        return "Enqueued is not done: the function returned, and nothing had waited for its "
               "non-blocking read.\nOn a quick device the data may be there by luck. Make the read "
               "blocking, or wait for it before using the data.";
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
    return mappings_.empty() ? ""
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
    std::string list;
    for (const auto& [call, count] : count_by_call) {
        list += fmt::format("    {} from {}\n", count, call);
    }
    return list.empty() ? "" : "Leak: these objects were created and never released.\n" + list;
}

void Spy::enqueued(const char* call, bool blocking, const cl_event* event) {
    ++commands_;
    if (event != nullptr) {
        events_[*event] = {call, commands_};
    }
    if (blocking) {
        waited();
    }
}

void Spy::transferred(const char* call, cl_mem buffer, std::size_t bytes) {
    std::size_t size = 0;
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, nullptr);
    if (bytes * sizeof(cl_int) == size) {
        clues_.emplace("bytes", fmt::format("{} moved {} bytes of a buffer of {}. OpenCL counts in "
                                            "bytes, never in elements.\n",
                                            call, bytes, size));
    }
}

void Spy::note_mistake(const std::string& message) {
    if (mistake_.empty()) {
        mistake_ = message;
    }
}

}  // namespace exercises
