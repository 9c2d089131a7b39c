#include "fibonacci.hpp"

#include <steps/device.hpp>
#include <steps/system.hpp>

#include "embedded_kernels.hpp"
#include "internal/kernel_dir.hpp"

namespace program_binaries {

Source fibonacci_source(const std::filesystem::path& kernel_dir) {
    const steps::KernelFile& file = kernels::fibonacci;
    Source source{std::string{file.path}, std::string{file.source}, "-cl-std=CL1.2"};
    if (!kernel_dir.empty()) {
        steps::require_kernel_folder(kernel_dir, {file});
        const std::filesystem::path path = kernel_dir / steps::to_path(file.path);
        if (const std::optional<std::string> text = steps::take_kernel_file(path)) {
            source.path = steps::to_text(path);
            source.text = *text;
        }
    }
    return source;
}

std::vector<cl_uint> fibonacci(const steps::Lab& lab, const cl::Program& program,
                               const std::vector<cl_uint>& places) {
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer> kernel{program, "fibonacci"};
    const std::size_t count = places.size();
    const std::size_t group = steps::group_size(kernel.getKernel(), lab.device, 64);
    const cl::Buffer input = lab.upload(places, "places");
    const cl::Buffer numbers = lab.output<cl_uint>(count, "numbers");
    kernel({lab.queue, cl::NDRange{steps::round_up(count, group)}, cl::NDRange{group}}, input,
           static_cast<cl_uint>(count), numbers);
    return lab.download<cl_uint>(numbers);
}

}  // namespace program_binaries
