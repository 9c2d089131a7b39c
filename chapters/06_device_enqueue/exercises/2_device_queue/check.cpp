#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    trials.require_feature(steps::Feature::device_enqueue);
#ifdef CL_VERSION_3_0
    const auto device_queue =
        trials.function<cl_command_queue(cl_context, cl_device_id, cl_ulong)>();
    cl_uint largest = 0;
    trials.device.getInfo(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, &largest);
    for (const cl_ulong bytes :
         {cl_ulong{24 * 1024}, cl_ulong{40 * 1024}, largest + cl_ulong{4096}}) {
        // A context has one default device queue, so each trial needs a new context.
        const cl::Context context{trials.device};
        trials.attempt(fmt::format("{} bytes", bytes), [&]() -> std::string {
            const cl::CommandQueue queue{device_queue(context(), trials.device(), bytes)};
            const cl_command_queue_properties kind = queue.getInfo<CL_QUEUE_PROPERTIES>();
            if ((kind & CL_QUEUE_ON_DEVICE) == 0) {
                return "Wrong queue: it is a host queue, on which no kernel can enqueue.";
            }
            if ((kind & CL_QUEUE_ON_DEVICE_DEFAULT) == 0) {
                return "Wrong queue: it is on the device, but get_default_queue() would not find "
                       "it.";
            }
            cl_uint size = 0;
            queue.getInfo(CL_QUEUE_SIZE, &size);
            const cl_ulong expected = std::min<cl_ulong>(bytes, largest);
            return size == expected
                       ? ""
                       : fmt::format("Wrong queue: it has {} bytes, not {}.", size, expected);
        });
    }
#endif
}
