// The OpenCL calls that the spy sees. Each passes its call on to the driver, and reports it.
#include <cstring>
#include <functional>
#include <type_traits>

#include "runner/driver.hpp"
#include "runner/pretend.hpp"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

using exercises::Bytes;
using exercises::call_driver;
using exercises::Command;
using exercises::Spy;

namespace {

/// Tells the spy, if there is one, of a failure, or else lets `on_success` tell it.
cl_int report(const char* call, cl_int status, const std::function<void(Spy&)>& on_success) {
    if (const auto spy = Spy::current()) {
        status == CL_SUCCESS ? on_success(*spy.spy) : spy->failed(call, status);
    }
    return status;
}

template <class Object>
Object report_creation(const char* call, Object object, cl_int status, cl_int* status_out) {
    report(call, status, [&](Spy& spy) { spy.created(object, call); });
    if (status_out != nullptr) {
        *status_out = status;
    }
    return object;
}

/// For the calls that return a new object, and their status through a last argument.
template <class Function, class... Arguments>
auto create(Function* ours, const char* call, cl_int* status_out, Arguments... arguments) {
    cl_int status = CL_SUCCESS;
    auto* object = call_driver(ours, call, arguments..., &status);
    return report_creation(call, object, status, status_out);
}

template <class Function, class Object>
cl_int count_reference(Function* ours, const char* call, Object object, int change) {
    // Counted first, since another thread may get the same handle as soon as it is released.
    if (const auto spy = Spy::current()) {
        if (change < 0 && !std::is_same_v<Object, cl_event> && !spy->may_release(object, call)) {
            return CL_SUCCESS;  // The driver would free memory that is still in use.
        }
        spy->retained(object, change);
    }
    return report(call, call_driver(ours, call, object), [](Spy&) {});
}

/// For the calls of which the spy needs only the order. `arguments` stand after the queue.
template <class Function, class... Arguments>
cl_int enqueue(Function* ours, const Command& command, Arguments... arguments) {
    const cl_int status = call_driver(ours, command.call, command.queue, arguments...,
                                      command.waits, command.wait_list, command.event);
    return report(command.call, status, [&](Spy& spy) { spy.enqueued(command); });
}

/// Stands in for a command that must not run.
cl_int skip(const Command& command) {
    return call_driver(clEnqueueMarkerWithWaitList, "clEnqueueMarkerWithWaitList", command.queue,
                       command.waits, command.wait_list, command.event);
}

}  // namespace

#define COUNT_REFERENCES(Kind, Type)                                   \
    cl_int clRetain##Kind(Type object) {                               \
        return count_reference(clRetain##Kind, __func__, object, 1);   \
    }                                                                  \
    cl_int clRelease##Kind(Type object) {                              \
        return count_reference(clRelease##Kind, __func__, object, -1); \
    }

COUNT_REFERENCES(Context, cl_context)
COUNT_REFERENCES(CommandQueue, cl_command_queue)
COUNT_REFERENCES(Program, cl_program)
COUNT_REFERENCES(Kernel, cl_kernel)
COUNT_REFERENCES(MemObject, cl_mem)
COUNT_REFERENCES(Event, cl_event)

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                           const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data,
                           cl_int* status) {
    if (exercises::PretendMachine::refuses_context(status)) {
        return nullptr;
    }
    return create(clCreateContext, __func__, status, properties, count, devices, notify, data);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* status) {
    return create(clCreateCommandQueue, __func__, status, context, device, properties);
}

#ifdef CL_VERSION_2_0
cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* properties,
                                                    cl_int* status) {
    return create(clCreateCommandQueueWithProperties, __func__, status, context, device,
                  properties);
}
#endif

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const size_t* lengths, cl_int* status) {
    if (!Spy::current() || count != 1 || strings == nullptr || *strings == nullptr) {
        return create(clCreateProgramWithSource, __func__, status, context, count, strings,
                      lengths);
    }
    const bool has_length = lengths != nullptr && *lengths != 0;
    const std::string source = Spy::current()->aligned_with_file(
        has_length ? std::string{*strings, *lengths} : std::string{*strings});
    const char* text = source.c_str();
    return create(clCreateProgramWithSource, __func__, status, context, count, &text, nullptr);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries,
                                     cl_int* binary_status, cl_int* status) {
    return create(clCreateProgramWithBinary, __func__, status, context, count, devices, lengths,
                  binaries, binary_status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* data) {
    std::string all_options = options != nullptr ? options : "";
    if (Spy::current()) {
        Spy::current()->building(options);
        all_options += " -cl-kernel-arg-info";  // The spy asks for each parameter's type and name.
    }
    const cl_int status = call_driver(clBuildProgram, __func__, program, count, devices,
                                      all_options.c_str(), notify, data);
    if (Spy::current() && status == CL_BUILD_PROGRAM_FAILURE) {
        Spy::current()->build_failed(program);
    }
    return report(__func__, status, [](Spy&) {});
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
    cl_int result = CL_SUCCESS;
    cl_kernel kernel = call_driver(clCreateKernel, __func__, program, name, &result);
    if (Spy::current() && result == CL_INVALID_KERNEL_NAME) {
        Spy::current()->kernel_not_found(name);
    }
    return report_creation(__func__, kernel, result, status);
}

// A new buffer often holds zeros, or the last run's result. Here it always holds poison.
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                      cl_int* status) {
    constexpr size_t most_to_poison = 64 * 1024 * 1024;
    const bool has_contents = (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0;
    Bytes poison;
    if (Spy::current() && !has_contents && host == nullptr && bytes <= most_to_poison) {
        poison = steps::poisoned<cl_uchar>(bytes + 1);
        flags |= CL_MEM_COPY_HOST_PTR;
        host = poison.data();
    }
    return create(clCreateBuffer, __func__, status, context, flags, bytes, host);
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* region, cl_int* status) {
    return create(clCreateSubBuffer, __func__, status, buffer, flags, type, region);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
    const auto spy = Spy::current();  // Held to the end, since two such calls may crash a driver.
    if (spy) {
        spy->argument_set(kernel, index, bytes, value);
    }
    return report(__func__, call_driver(clSetKernelArg, __func__, kernel, index, bytes, value),
                  [](Spy&) {});
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* group,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) {
    // If another thread can change this kernel's arguments now, it gets the time to do so.
    if (Spy::current() && Spy::current()->tests_threads()) {
        tools::yield_to_other_threads();
    }
    const Command command{__func__, queue, waits, wait_list, event};
    const bool runs = !Spy::current() || global == nullptr || dimensions < 1 || dimensions > 3 ||
                      Spy::current()->may_launch(kernel, {global, global + dimensions});
    const cl_int status =
        runs ? call_driver(clEnqueueNDRangeKernel, __func__, queue, kernel, dimensions, offset,
                           global, group, waits, wait_list, event)
             : skip(command);
    return report(__func__, status, [&](Spy& spy) { spy.launched(command); });
}

// The driver gets a copy, so that a source which goes away too early cannot crash it.
cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t bytes, const void* host, cl_uint waits,
                            const cl_event* wait_list, cl_event* event) {
    const Command command{__func__, queue, waits, wait_list, event, blocking != CL_FALSE};
    const void* source = host;
    if (const auto spy = Spy::current()) {
        if (spy->may_transfer(__func__, buffer, offset, bytes) && !command.blocking &&
            host != nullptr) {
            source = std::memcpy(spy->staging(bytes), host, bytes);
        }
    }
    cl::Event own;
    cl_event* given = event != nullptr ? event : &own();
    cl_int status = call_driver(clEnqueueWriteBuffer, __func__, queue, buffer, blocking, offset,
                                bytes, source, waits, wait_list, given);
    // The spy counts a blocking write as finished. Intel's runtime only copies a small one.
    if (status == CL_SUCCESS && command.blocking) {
        status = call_driver(clWaitForEvents, "clWaitForEvents", 1U, given);
    }
    return report(__func__, status, [&](Spy& spy) { spy.wrote(command, host, bytes); });
}

// A non-blocking read arrives as late as the specification allows: when it is waited for.
cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t bytes, void* host, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) {
    const Command command{__func__, queue, waits, wait_list, event, blocking != CL_FALSE};
    void* target = host;
    if (const auto spy = Spy::current()) {
        if (spy->may_transfer(__func__, buffer, offset, bytes) && !command.blocking &&
            host != nullptr) {
            target = spy->staging(bytes);
        }
    }
    cl::Event own;  // The spy needs an event even if the answer does not.
    cl_event* given = event != nullptr ? event : &own();
    const cl_int status = call_driver(clEnqueueReadBuffer, __func__, queue, buffer, blocking,
                                      offset, bytes, target, waits, wait_list, given);
    return report(__func__, status, [&](Spy& spy) {
        spy.read(command, {host, target, bytes, *given});
    });
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_bytes, size_t offset, size_t bytes, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) {
    return enqueue(clEnqueueFillBuffer, {__func__, queue, waits, wait_list, event}, buffer, pattern,
                   pattern_bytes, offset, bytes);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t bytes, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) {
    return enqueue(clEnqueueCopyBuffer, {__func__, queue, waits, wait_list, event}, from, to,
                   from_offset, to_offset, bytes);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint waits, const cl_event* wait_list,
                                   cl_event* event) {
    return enqueue(clEnqueueMarkerWithWaitList,
                   {__func__, queue, waits, wait_list, event, false, Command::Kind::marker});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint waits,
                                    const cl_event* wait_list, cl_event* event) {
    return enqueue(clEnqueueBarrierWithWaitList,
                   {__func__, queue, waits, wait_list, event, false, Command::Kind::barrier});
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t bytes, cl_uint waits,
                         const cl_event* wait_list, cl_event* event, cl_int* status_out) {
    const Command command{__func__, queue, waits, wait_list, event, blocking != CL_FALSE};
    const bool watched{Spy::current()};
    cl_int status = CL_SUCCESS;
    void* pointer =
        call_driver(clEnqueueMapBuffer, __func__, queue, buffer, watched ? CL_TRUE : blocking,
                    flags, offset, bytes, waits, wait_list, event, &status);
    report(__func__, status,
           [&](Spy& spy) { pointer = spy.mapped(command, buffer, pointer, flags, bytes); });
    if (status_out != nullptr) {
        *status_out = status;
    }
    return pointer;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* pointer, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) {
    void* real = Spy::current() ? Spy::current()->unmapping(pointer) : pointer;
    return enqueue(clEnqueueUnmapMemObject, {__func__, queue, waits, wait_list, event}, buffer,
                   real);
}

#ifdef CL_VERSION_2_0
void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t bytes, cl_uint alignment) {
    void* memory = call_driver(clSVMAlloc, __func__, context, flags, bytes, alignment);
    if (Spy::current() && memory != nullptr) {
        Spy::current()->svm_allocated(context, memory, bytes);
    }
    return memory;
}

void clSVMFree(cl_context context, void* memory) {
    if (!Spy::current() || Spy::current()->may_free_svm(memory, false)) {
        call_driver(clSVMFree, __func__, context, memory);
    }
}

cl_int clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void** pointers,
                        void (*release)(cl_command_queue, cl_uint, void**, void*), void* data,
                        cl_uint waits, const cl_event* wait_list, cl_event* event) {
    bool frees = true;
    for (cl_uint i = 0; Spy::current() && pointers != nullptr && i < count; ++i) {
        frees = Spy::current()->may_free_svm(pointers[i], true) && frees;
    }
    const Command command{__func__, queue, waits, wait_list, event};
    return frees ? enqueue(clEnqueueSVMFree, command, count, pointers, release, data)
                 : skip(command);
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* start,
                       size_t bytes, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    const Command command{__func__, queue, waits, wait_list, event, blocking != CL_FALSE};
    const cl_int status = call_driver(clEnqueueSVMMap, __func__, queue, blocking, flags, start,
                                      bytes, waits, wait_list, event);
    return report(__func__, status,
                  [&](Spy& spy) { spy.svm_mapped(command, start, bytes, flags); });
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void* start, cl_uint waits,
                         const cl_event* wait_list, cl_event* event) {
    if (const auto spy = Spy::current()) {
        spy->note_mistake(spy->svm().unmapped(start));
    }
    return enqueue(clEnqueueSVMUnmap, {__func__, queue, waits, wait_list, event}, start);
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) {
    return report(__func__, call_driver(clSetKernelArgSVMPointer, __func__, kernel, index, pointer),
                  [&](Spy& spy) { spy.svm().argument_set(kernel, index, pointer); });
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info what, size_t bytes,
                           const void* value) {
    const cl_int status = call_driver(clSetKernelExecInfo, __func__, kernel, what, bytes, value);
    return report(__func__, status, [&](Spy& spy) {
        if (what == CL_KERNEL_EXEC_INFO_SVM_PTRS) {
            const auto* first = static_cast<const void* const*>(value);
            const size_t count = bytes / sizeof(void*);
            spy.svm().listed(kernel, std::vector(first, first + count));
        }
    });
}
#endif

cl_int clFlush(cl_command_queue queue) {
    return report(__func__, call_driver(clFlush, __func__, queue),
                  [&](Spy& spy) { spy.flushed(queue); });
}

cl_int clFinish(cl_command_queue queue) {
    return report(__func__, call_driver(clFinish, __func__, queue),
                  [&](Spy& spy) { spy.finished(queue); });
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
    return report(__func__, call_driver(clWaitForEvents, __func__, count, events), [&](Spy& spy) {
        for (cl_uint i = 0; i < count; ++i) {
            spy.waited(events[i]);
        }
    });
}

// Asking until an event is complete is a way of waiting too.
cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t bytes, void* value,
                      size_t* bytes_out) {
    const cl_int status =
        call_driver(clGetEventInfo, __func__, event, what, bytes, value, bytes_out);
    return report(__func__, status, [&](Spy& spy) {
        if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && value != nullptr &&
            *static_cast<cl_int*>(value) == CL_COMPLETE) {
            spy.waited(event);
        }
    });
}

// So is a callback, which may run on a thread of the driver's own.
cl_int clSetEventCallback(cl_event event, cl_int when, void (*notify)(cl_event, cl_int, void*),
                          void* data) {
    if (Spy::current() && when == CL_COMPLETE) {
        Spy::current()->waited(event);
    }
    return report(__func__, call_driver(clSetEventCallback, __func__, event, when, notify, data),
                  [](Spy&) {});
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t bytes, void* value,
                               size_t* bytes_out) {
    if (const auto spy = Spy::current()) {
        spy->asked_for_time(event);
    }
    return report(
        __func__,
        call_driver(clGetEventProfilingInfo, __func__, event, what, bytes, value, bytes_out),
        [](Spy&) {});
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
