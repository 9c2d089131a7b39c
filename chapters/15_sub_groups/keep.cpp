#include "keep.hpp"

#include <algorithm>

#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "sub_groups.hpp"

namespace sub_groups {

Kept keep(const steps::Lab& lab, Claim claim, const cl::Buffer& values, cl_uint least,
          std::size_t group) {
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl::Buffer, cl::Buffer> kernel{
        claim == Claim::atomic
            ? cl::Kernel{lab.build({kernels::keep_atomic}), "keep_atomic"}
            : cl::Kernel{lab.build({kernels::keep_ballot}, language(lab.device)), "keep_ballot"}};
    group = std::min(group, steps::group_size(kernel.getKernel(), lab.device, most_voters));

    const std::size_t count = values.getInfo<CL_MEM_SIZE>() / sizeof(cl_uint);
    const cl::Buffer kept = lab.output<cl_uint>(count, "kept");
    const cl::Buffer length = lab.upload<cl_uint>({0}, "length");
    const cl::Event launch =
        kernel({lab.queue, cl::NDRange{steps::round_up(count, group)}, cl::NDRange{group}}, values,
               static_cast<cl_uint>(count), least, kept, length);

    // A faulty kernel could report any length.
    const std::size_t found = std::min<std::size_t>(lab.download<cl_uint>(length).front(), count);
    return {lab.download<cl_uint>(kept, found), launch};
}

}  // namespace sub_groups
