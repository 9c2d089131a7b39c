// Threads that set the arguments of one kernel object. OpenCL gives them no lock for that.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <thread>

#include <steps/opencl.hpp>

namespace exercises {

class SharedKernels {
public:
    void forget(void* kernel) { kernels_.erase(kernel); }
    void argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value);

    /// The mistake, if another thread has changed an argument that this one set for its launch.
    std::string launching(cl_kernel kernel);

private:
    using Arguments = std::map<cl_uint, std::string>;
    struct Kernel {
        Arguments current;
        std::map<std::thread::id, Arguments> wanted;  ///< Since each thread's last launch.
    };

    std::map<void*, Kernel> kernels_;
};

}  // namespace exercises
