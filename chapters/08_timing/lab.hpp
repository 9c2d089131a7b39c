/// @file
/// What every experiment in this chapter works with.
#pragma once

#include <vector>

#include <steps/poison.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>

#include "timing.hpp"

namespace timing {

/// The median wall-clock time of `work`, after a warm-up. If it enqueues, it must also wait.
inline double median_wall_ms(const std::function<void()>& work) {
    return steps::median_ms([&] { return steps::wall_ms(work); }, 3);
}

/// A device, a queue that records event times, and the built kernels.
struct Lab {
    cl::Device device;                 ///< The only member that must be given.
    std::filesystem::path kernel_dir;  ///< Empty: use the embedded kernels.
    cl::Context context{device};       ///< For that device alone.
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};  ///< In order.
    Kernels kernels{context, device, kernel_dir};                        ///< Ready to launch.

    /// A poisoned buffer for `count` elements of four bytes.
    cl::Buffer output(std::size_t count) const {
        cl::Buffer buffer{context, CL_MEM_READ_WRITE, count * sizeof(cl_float)};
        steps::poison(queue, buffer);
        queue.finish();  // Or the next measurement would wait for the poison too.
        return buffer;
    }

    /// Copies `values` to the start of `buffer`, and waits.
    template <class T>
    void write(const cl::Buffer& buffer, const std::vector<T>& values) const {
        queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, steps::size_in_bytes(values), values.data());
    }

    /// Fills `values` from the start of `buffer`, and waits.
    template <class T>
    void read(const cl::Buffer& buffer, std::vector<T>& values) const {
        queue.enqueueReadBuffer(buffer, CL_TRUE, 0, steps::size_in_bytes(values), values.data());
    }

    /// A new buffer that holds `values`.
    template <class T>
    cl::Buffer upload(const std::vector<T>& values) const {
        cl::Buffer buffer{context, CL_MEM_READ_WRITE, steps::size_in_bytes(values)};
        write(buffer, values);
        return buffer;
    }

    /// The first `count` elements of `buffer`.
    template <class T = float>
    std::vector<T> download(const cl::Buffer& buffer, std::size_t count) const {
        std::vector<T> values = steps::poisoned<T>(count);
        read(buffer, values);
        return values;
    }
};

}  // namespace timing
