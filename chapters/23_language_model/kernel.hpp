// A built kernel with its group size, which is launched in one dimension.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <steps/device.hpp>
#include <steps/lab.hpp>

#include "internal/fit.hpp"
#include "internal/launch.hpp"

namespace language_model {

class Kernel {
public:
    /// Its groups have `group` work-items, or fewer if the device cannot take that many. The
    /// kernel knows the number as GROUP.
    Kernel(const steps::Lab& lab, const steps::KernelFile& file, const char* name,
           std::size_t group, const std::string& options = {})
        : queue_{lab.queue} {
        const auto build = [&](std::size_t size) {
            // Without -w, PoCL prints a harmless warning about float16 on most CPUs.
            const std::string all = "-w -D GROUP=" + std::to_string(size) + options;
            return std::vector{cl::Kernel{lab.build({file}, all), name}};
        };
        group_ = steps::group_that_fits(lab.device, group, build);
        kernel_ = build(group_).front();
    }

    /// Enqueues at least `items` work-items. Each size_t or bool argument is passed as a uint.
    template <class... Arguments>
    void launch_items(std::size_t items, const Arguments&... arguments) {
        const steps::Untimed untimed;  // An event for each launch would slow a GPU down.
        steps::launch(queue_, kernel_, {steps::round_up(items, group_)}, {group_},
                      narrow(arguments)...);
    }

    template <class... Arguments>
    void launch_groups(std::size_t groups, const Arguments&... arguments) {
        launch_items(groups * group_, arguments...);
    }

private:
    static cl_uint narrow(std::size_t size) { return static_cast<cl_uint>(size); }
    static cl_uint narrow(bool flag) { return flag ? 1 : 0; }
    static float narrow(float number) { return number; }
    static cl::Buffer narrow(const cl::Buffer& buffer) { return buffer; }

    cl::CommandQueue queue_;
    cl::Kernel kernel_;
    std::size_t group_;
};

}  // namespace language_model
