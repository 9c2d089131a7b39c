/// @file
/// What chapters 9, 10 and 11 work with.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include <steps/opencl.hpp>
#include <steps/poison.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>

namespace reduction {

/// A device, a context and a queue, and where to find the kernels.
struct Lab {
    cl::Device device;                 ///< The only member that must be given.
    std::filesystem::path kernel_dir;  ///< Empty: use the embedded kernels.
    cl::Context context{device};       ///< For that device alone.
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};  ///< In order.

    /// A new buffer that holds `values`.
    template <class T>
    cl::Buffer upload(const std::vector<T>& values) const {
        cl::Buffer buffer{context, CL_MEM_READ_WRITE, steps::size_in_bytes(values)};
        queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, steps::size_in_bytes(values), values.data());
        return buffer;
    }

    /// A new, poisoned buffer.
    cl::Buffer output(std::size_t bytes) const {
        cl::Buffer buffer{context, CL_MEM_READ_WRITE, bytes};
        steps::poison(queue, buffer);
        return buffer;
    }

    /// The first `count` elements of `buffer`.
    template <class T>
    std::vector<T> download(const cl::Buffer& buffer, std::size_t count) const {
        std::vector<T> values = steps::poisoned<T>(count);
        if (count > 0) {  // OpenCL 1.2 refuses a read of no bytes.
            queue.enqueueReadBuffer(buffer, CL_TRUE, 0, count * sizeof(T), values.data());
        }
        return values;
    }
};

/// The median time from the start of the first command of `enqueue` to the end of its last, over
/// an input of `count` elements. A slow rung takes seconds over a large input, and one such run
/// after the warm-up is steady enough.
inline double time_commands(const std::function<std::vector<cl::Event>()>& enqueue,
                            std::size_t count) {
    const auto once = [&] {
        const std::vector<cl::Event> events = enqueue();
        return steps::event_ms(events.front(), events.back());
    };
    return steps::median_ms(once, count > 10'000'000 ? 1 : 3);
}

}  // namespace reduction
