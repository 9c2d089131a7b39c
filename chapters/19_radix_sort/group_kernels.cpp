#include "group_kernels.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/device.hpp>

namespace radix_sort {

std::size_t common_group(const steps::Lab& lab, const std::vector<Source>& sources,
                         std::size_t wanted, std::size_t words_each, const std::string& options) {
    // Some drivers refuse even to build a kernel that has too much local memory. An eighth of it is
    // left for the counts of the digits.
    const cl_ulong words = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / sizeof(cl_uint) / 8 * 7;
    std::size_t group =
        steps::group_size(lab.device, std::clamp<cl_ulong>(words / words_each, 1, wanted));

    const auto fits = [&](const Source& source) {
        return steps::kernel_fits(build_kernel(lab, source, group, options), lab.device, group);
    };
    while (group > 1 && !std::all_of(sources.begin(), sources.end(), fits)) {
        group /= 2;
    }
    return group;
}

cl::Kernel build_kernel(const steps::Lab& lab, const Source& source, std::size_t group,
                        const std::string& options) {
    const std::string all = fmt::format("-D GROUP={}{}", group, options.empty() ? "" : " ");
    return {lab.build({source.file}, all + options), source.kernel.c_str()};
}

}  // namespace radix_sort
