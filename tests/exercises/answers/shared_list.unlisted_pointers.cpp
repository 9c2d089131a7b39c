// Fails with: clSetKernelExecInfo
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
    std::vector<Link*> all;  // An allocation for each link; clSetKernelExecInfo is never called.
    Link* links = nullptr;
    for (const cl_int value : values) {
        auto* link = static_cast<Link*>(clSVMAlloc(lab.context(), CL_MEM_READ_WRITE, sizeof(Link), 0));
        clEnqueueSVMMap(lab.queue(), CL_TRUE, CL_MAP_WRITE, link, sizeof(Link), 0, nullptr, nullptr);
        *link = {links, value};
        clEnqueueSVMUnmap(lab.queue(), link, 0, nullptr, nullptr);
        all.push_back(links = link);
    }
    const cl::Buffer sum{lab.context, CL_MEM_WRITE_ONLY, sizeof(cl_long)};
    steps::check(clSetKernelArgSVMPointer(add_list(), 0, links), "clSetKernelArgSVMPointer");
    add_list.setArg(1, sum);
    lab.queue.enqueueNDRangeKernel(add_list, cl::NullRange, cl::NDRange{1});
    const cl_long result = lab.download<cl_long>(sum).front();
    for (Link* link : all) clSVMFree(lab.context(), link);
    return result;
}
