#include "debugging.hpp"

#include <steps/random.hpp>

namespace debugging {

Input::Input(const steps::Lab& lab, std::uint32_t seed)
    : values{steps::Random{seed}.floats(count, 1, 9)}, buffer{lab.upload(values, "input")} {}

std::vector<float> Input::scaled(std::size_t size) const {
    std::vector<float> result(size);
    for (std::size_t i = 0; i < size; ++i) {
        result[i] = factor * values[i];
    }
    return result;
}

cl::Kernel build_kernel(const steps::Lab& lab, const steps::KernelFile& file,
                        const std::string& options) {
    const cl::Program program = lab.build({file}, options);
    return {program, program.getInfo<CL_PROGRAM_KERNEL_NAMES>().c_str()};
}

bool runs_commands_at_once(const cl::Device& device) {
    const std::string name = device.getInfo<CL_DEVICE_NAME>();
    return name.starts_with("basic") || name.starts_with("cpu-minimal");
}

}  // namespace debugging
