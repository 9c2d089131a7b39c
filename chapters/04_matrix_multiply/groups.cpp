#include "groups.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace matrix_multiply {
namespace {

// [begin define]
cl::Kernel build_reverse(const steps::Lab& lab, std::size_t group) {
    return {lab.build({kernels::reverse}, fmt::format("-D GROUP={}", group)), "reverse"};
}
// [end define]

}  // namespace

Grouped collect_ids(const steps::Lab& lab, std::size_t items) {
    cl::KernelFunctor<cl::Buffer> ids{lab.build({kernels::ids}), "ids"};
    const cl::Buffer table = lab.output<cl_int>(3 * items, "table");

    // [begin launch]
    const std::size_t group = steps::group_size(ids.getKernel(), lab.device, 4);
    ids(cl::EnqueueArgs{lab.queue, cl::NDRange{items}, cl::NDRange{group}}, table);
    // [end launch]
    return {lab.download<cl_int>(table), group};
}

Grouped reverse_groups(const steps::Lab& lab, const std::vector<cl_int>& values) {
    // Ask the kernel, not the device: with a barrier, Apple's CPU device allows groups of one.
    const std::size_t group = steps::group_size(build_reverse(lab, 4), lab.device, 4);
    cl::KernelFunctor<cl::Buffer, cl::Buffer> reverse{build_reverse(lab, group)};
    const cl::Buffer in = lab.upload(values, "in");
    const cl::Buffer out = lab.output<cl_int>(values.size(), "out");

    reverse(cl::EnqueueArgs{lab.queue, cl::NDRange{values.size()}, cl::NDRange{group}}, in, out);
    return {lab.download<cl_int>(out), group};
}

}  // namespace matrix_multiply
