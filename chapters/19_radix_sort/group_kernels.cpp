#include "group_kernels.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "internal/fit.hpp"

namespace radix_sort {

std::size_t common_group(const steps::Lab& lab, const std::vector<Source>& sources,
                         std::size_t wanted, std::size_t words_each, const std::string& options) {
    // Some drivers refuse even to build a kernel that has too much local memory. An eighth of it is
    // left for the counts of the digits.
    const cl_ulong words = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / sizeof(cl_uint) / 8 * 7;
    const std::size_t most = std::clamp<cl_ulong>(words / words_each, 1, wanted);
    return steps::group_that_fits(lab.device, most, [&](std::size_t group) {
        std::vector<cl::Kernel> built(sources.size());
        std::transform(sources.begin(), sources.end(), built.begin(), [&](const Source& source) {
            return build_kernel(lab, source, group, options);
        });
        return built;
    });
}

cl::Kernel build_kernel(const steps::Lab& lab, const Source& source, std::size_t group,
                        const std::string& options) {
    const std::string all = fmt::format("-D GROUP={}{}", group, options.empty() ? "" : " ");
    return {lab.build({source.file}, all + options), source.kernel.c_str()};
}

}  // namespace radix_sort
