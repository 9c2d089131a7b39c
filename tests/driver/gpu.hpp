// Test cases that call OpenCL on the simulated GPU. Each runs itself again, under the inspector.
#pragma once

#include <functional>
#include <vector>

#include <steps/opencl.hpp>

#include "support/test.hpp"

namespace steps::test {

using Ints = std::vector<cl_int>;
using Events = std::vector<cl::Event>;

/// 0, 1, 2 and so on.
Ints counting(std::size_t count);

/// The code of the cl::Error that `call` throws, or CL_SUCCESS.
cl_int code_of(const std::function<void()>& call);

struct Gpu {
    cl::Context context{CL_DEVICE_TYPE_GPU};
    cl::Device device = context.getInfo<CL_CONTEXT_DEVICES>().at(0);
    cl::CommandQueue queue{context, device};
    cl::Program program;  ///< From kernels.cl.

    Gpu();

    cl::Program build(const std::string& source, const char* options = "") const;
    cl::CommandQueue new_queue(cl_command_queue_properties properties = 0) const;
    cl::Buffer upload(Ints values, cl_mem_flags flags = 0) const;
    Ints download(const cl::Buffer& buffer) const;

    /// Adds 1 to `count` elements from `first` on.
    cl::Event bump(const cl::CommandQueue& on, const cl::Buffer& buffer, std::size_t count,
                   const Events& waits = {}, std::size_t first = 0) const;
};

template <class... Arguments>
cl::Kernel kernel_of(const cl::Program& program, const char* name, const Arguments&... arguments) {
    cl::Kernel kernel{program, name};
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    return kernel;
}

/// The sub-buffer of `count` ints from `first` on.
cl::Buffer part_of(cl::Buffer buffer, std::size_t first, std::size_t count);

/// What the inspector must say, wherever it breaks its lines.
struct Expected {
    int exit_code = 0;
    Words words;
};

/// Runs `program` under the inspector. Its own checks must hold too. A case calls this once.
void on_simulated_gpu(const Expected& expected, const std::function<void(Gpu&)>& program);

inline void passes(const std::function<void(Gpu&)>& program) {
    on_simulated_gpu({}, program);
}

}  // namespace steps::test
