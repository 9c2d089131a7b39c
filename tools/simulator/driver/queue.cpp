#include "simulator/driver/commands.hpp"

namespace driver {
namespace {

void read_properties(Queue& queue) {
    const auto& list = queue.properties;
    cl_queue_properties size = 0;
    for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
        require(list[i] == CL_QUEUE_PROPERTIES || list[i] == CL_QUEUE_SIZE, CL_INVALID_VALUE);
        (list[i] == CL_QUEUE_SIZE ? size : queue.flags) = list[i + 1];
    }
    if (queue.has(CL_QUEUE_ON_DEVICE)) {
        require(queue.flags < 2 * CL_QUEUE_ON_DEVICE_DEFAULT && size <= largest_device_queue &&
                    queue.has(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                CL_INVALID_VALUE);
        queue.size = size == 0 ? preferred_device_queue : static_cast<cl_uint>(size);
    } else {
        require(!queue.has(~queue_abilities) && size == 0, CL_INVALID_VALUE);
    }
}

cl_command_queue new_queue(Context& context, cl_command_queue_properties flags,
                           const cl_queue_properties* properties) {
    static std::uint64_t queues = 0;
    const auto queue = std::make_shared<Queue>();
    queue->context = context.shared();
    queue->flags = flags;
    queue->properties = property_list(properties);
    read_properties(*queue);
    if (queue->has(CL_QUEUE_ON_DEVICE_DEFAULT)) {
        if (const auto present = context.default_device_queue.lock()) {
            return present->hand_out();
        }
        context.default_device_queue = queue;
    }
    queue->next_id = ++queues * ids_for_each_queue;
    return queue->hand_out();
}

cl_command_queue create_queue(Context& context, Device& /*device*/,
                              cl_command_queue_properties flags) {
    require((flags & ~queue_abilities) == 0, CL_INVALID_VALUE);
    return new_queue(context, flags, nullptr);
}

cl_command_queue create_queue_with_properties(Context& context, Device& /*device*/,
                                              const cl_queue_properties* properties) {
    return new_queue(context, 0, properties);
}

void set_default_device_queue(Context& context, Device& /*device*/, Queue& queue) {
    require(queue.has(CL_QUEUE_ON_DEVICE) && queue.context.get() == &context,
            CL_INVALID_COMMAND_QUEUE);
    context.default_device_queue = queue.shared();
}

Answer queue_info(Queue& queue, cl_command_queue_info what) {
    const auto default_queue = queue.context->default_device_queue.lock();
    // clang-format off
    switch (what) {
        case CL_QUEUE_CONTEXT: return queue.context->handle();
        case CL_QUEUE_DEVICE: return the_device();
        case CL_QUEUE_REFERENCE_COUNT: return queue.references();
        case CL_QUEUE_PROPERTIES: return queue.flags;
        case CL_QUEUE_PROPERTIES_ARRAY: return queue.properties;
        case CL_QUEUE_DEVICE_DEFAULT: return default_queue ? default_queue->handle() : nullptr;
        case CL_QUEUE_SIZE:
            require(queue.has(CL_QUEUE_ON_DEVICE), CL_INVALID_COMMAND_QUEUE);
            return queue.size;
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

void flush(Queue& queue) {
    require(!queue.has(CL_QUEUE_ON_DEVICE), CL_INVALID_COMMAND_QUEUE);
}

void finish(Queue& queue) {
    flush(queue);
    host_past() |= queue.ended;
    wait_for(held_back(queue));
}

void enqueue_marker(Command& command) {
    command.enqueue(CL_COMMAND_MARKER, "", {});
}

void enqueue_barrier(Command& command) {
    command.enqueue(CL_COMMAND_BARRIER, "", {});
}

void enqueue_wait(cl_command_queue queue, cl_uint count, const cl_event* list) {
    require(count > 0 && list != nullptr, CL_INVALID_VALUE);
    events_of(count, list, CL_INVALID_EVENT);
    Command command{queue, count, list, nullptr};
    enqueue_barrier(command);
}

}  // namespace

void add_queue_calls(cl_icd_dispatch& table) {
    table.clCreateCommandQueue = Entry<create_queue>::create;
    table.clCreateCommandQueueWithProperties = Entry<create_queue_with_properties>::create;
    table.clSetDefaultDeviceCommandQueue = Entry<set_default_device_queue>::call;
    table.clRetainCommandQueue = Entry<Queue::add_reference>::call;
    table.clReleaseCommandQueue = Entry<Queue::drop_reference>::call;
    table.clGetCommandQueueInfo = Entry<queue_info>::query;
    table.clFlush = Entry<flush>::call;
    table.clFinish = Entry<finish>::call;
    table.clEnqueueMarkerWithWaitList = Enqueue<enqueue_marker>::call;
    table.clEnqueueBarrierWithWaitList = Enqueue<enqueue_barrier>::call;
    table.clEnqueueWaitForEvents = Entry<enqueue_wait>::call;
    table.clEnqueueMarker = [](cl_command_queue queue, cl_event* event) {
        return event == nullptr ? CL_INVALID_VALUE
                                : Enqueue<enqueue_marker>::call(queue, 0, nullptr, event);
    };
    table.clEnqueueBarrier = [](cl_command_queue queue) {
        return Enqueue<enqueue_barrier>::call(queue, 0, nullptr, nullptr);
    };
}

}  // namespace driver
