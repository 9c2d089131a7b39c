#include "fit.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

namespace heat {

std::optional<Fitted> try_fit(const steps::Lab& lab, const std::vector<steps::KernelFile>& files,
                              const char* name, const Needs& needs, const std::string& options) {
    const std::size_t most_rows = lab.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(1);
    const cl_ulong most_bytes = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    std::size_t most_items = steps::group_size(lab.device, steps::max_elements);
    for (std::size_t group = needs.usual_group; group >= needs.least_group; group /= 2) {
        const std::size_t rows = needs.is_square ? group : 1;
        // Asked before the build, which may fail if the kernel needs too much local memory.
        if (group * rows > most_items || rows > most_rows ||
            needs.local_floats(group) * sizeof(float) > most_bytes) {
            continue;
        }
        const cl::Kernel kernel{lab.build(files, fmt::format("-D GROUP={} {}", group, options)),
                                name};
        if (steps::kernel_fits(kernel, lab.device, group * rows)) {
            return Fitted{kernel, group};
        }
        most_items = steps::group_size(kernel, lab.device, most_items);
    }
    return std::nullopt;
}

Fitted fit(const steps::Lab& lab, const steps::KernelFile& file, const char* name,
           const Needs& needs) {
    if (const std::optional<Fitted> fitted = try_fit(lab, {file}, name, needs)) {
        return *fitted;
    }
    throw steps::EnvironmentError{
        fmt::format("{} needs more local memory or larger groups than this device has", name)};
}

}  // namespace heat
