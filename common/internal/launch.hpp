// A launch for kernels so short that its own cost shows.
#pragma once

#include <utility>

#include <steps/opencl.hpp>

namespace steps {

/// While one lives, launch() asks for no event on this thread. Each installed call makes one: it
/// returns no event, and must not pay for any just because the user's queue records event times.
class Untimed {
public:
    Untimed() : was_active_{std::exchange(is_active(), true)} {}
    ~Untimed() { is_active() = was_active_; }

    Untimed(const Untimed&) = delete;
    Untimed& operator=(const Untimed&) = delete;

    static bool& is_active() {
        thread_local bool active = false;
        return active;
    }

private:
    bool was_active_;
};

// [begin launch]
/// Sets the kernel's arguments and enqueues it. cl::KernelFunctor always asks for an event, which
/// costs a GPU time. This returns a null one unless the caller can read its times.
template <class... Arguments>
cl::Event launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const cl::NDRange& range,
                 const cl::NDRange& group, const Arguments&... arguments) {
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    const bool is_timed = !Untimed::is_active() &&
                          (queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE) != 0;
    cl::Event event;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, range, group, nullptr,
                               is_timed ? &event : nullptr);
    return event;
}
// [end launch]

}  // namespace steps
