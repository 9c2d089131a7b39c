// Two chores that chapters 9, 10 and 11 share.
#pragma once

#include <functional>
#include <vector>

#include <steps/opencl.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>

namespace reduction {

/// A new buffer that holds `values`.
template <class T>
cl::Buffer upload(const cl::CommandQueue& queue, const std::vector<T>& values) {
    const std::size_t bytes = steps::size_in_bytes(values);
    cl::Buffer buffer{queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bytes};
    queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, values.data());
    return buffer;
}

/// The median time from the start of the first command of `enqueue` to the end of its last.
inline double time_commands(const std::function<std::vector<cl::Event>()>& enqueue, int runs = 3) {
    const auto once = [&] {
        const std::vector<cl::Event> events = enqueue();
        return steps::event_ms(events.front(), events.back());
    };
    return steps::median_ms(once, runs);
}

}  // namespace reduction
