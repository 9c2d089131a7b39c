#include <vector>

#include <steps/error.hpp>
#include <steps/lab.hpp>

struct Link {
    Link* next;
    cl_long value;
};

// The kernel is for one work-item:
//     add_list(__global const Link* first, __global long* sum)
cl_long shared_list(const steps::Lab& lab, cl::Kernel& add_list,
                    const std::vector<cl_int>& values) {
    const std::size_t bytes = values.size() * sizeof(Link);
    auto* links = static_cast<Link*>(clSVMAlloc(lab.context(), CL_MEM_READ_WRITE, bytes, 0));
    if (links == nullptr) {
        throw steps::EnvironmentError{"clSVMAlloc failed"};
    }
    steps::check(
        clEnqueueSVMMap(lab.queue(), CL_TRUE, CL_MAP_WRITE, links, bytes, 0, nullptr, nullptr),
        "clEnqueueSVMMap");
    for (std::size_t i = 0; i < values.size(); ++i) {
        links[i] = {i + 1 < values.size() ? &links[i + 1] : nullptr, values[i]};
    }
    steps::check(clEnqueueSVMUnmap(lab.queue(), links, 0, nullptr, nullptr), "clEnqueueSVMUnmap");

    const cl::Buffer sum{lab.context, CL_MEM_WRITE_ONLY, sizeof(cl_long)};
    steps::check(clSetKernelArgSVMPointer(add_list(), 0, links), "clSetKernelArgSVMPointer");
    add_list.setArg(1, sum);
    lab.queue.enqueueNDRangeKernel(add_list, cl::NullRange, cl::NDRange{1});
    const cl_long result = lab.download<cl_long>(sum).front();
    clSVMFree(lab.context(), links);
    return result;
}
