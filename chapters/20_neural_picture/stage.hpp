#pragma once

#include <steps/lab.hpp>

#include "internal/launch.hpp"

namespace neural_picture {

/// One kernel, launched as its exercise launches it: in one dimension.
class Stage {
public:
    Stage(const steps::Lab& lab, const steps::KernelFile& file, const char* name,
          std::size_t usual_group = 64);

    /// The usual size, or less on a device that cannot take that. The kernel knows it as GROUP.
    std::size_t group() const { return group_; }

    /// Enqueues at least `items` work-items. Each size_t among the arguments goes as a uint.
    template <class... Arguments>
    cl::Event operator()(std::size_t items, const Arguments&... arguments) {
        return steps::launch(queue_, kernel_, {steps::round_up(items, group_)}, {group_},
                             narrow(arguments)...);
    }

private:
    static cl_uint narrow(std::size_t size) { return static_cast<cl_uint>(size); }
    static float narrow(float number) { return number; }
    static cl::Buffer narrow(const cl::Buffer& buffer) { return buffer; }

    cl::CommandQueue queue_;
    cl::Kernel kernel_;
    std::size_t group_;
};

}  // namespace neural_picture
