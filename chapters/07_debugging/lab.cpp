#include "lab.hpp"

#include <steps/program.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>

namespace debugging {

Lab::Lab(const cl::Device& chosen_device, const steps::Options& options)
    : device{chosen_device},
      context{device},
      queue{context, device},
      kernel_dir{options.kernel_dir},
      on_oclgrind{device.getInfo<CL_DEVICE_NAME>().starts_with("Oclgrind")},
      input{steps::Random{options.seed}.floats(count, 1, 9)},
      input_buffer{context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, steps::size_in_bytes(input),
                   input.data()} {}

cl::Kernel Lab::build(const steps::KernelFile& file, const std::string& options) const {
    const cl::Program program = steps::build_program(context, {file}, kernel_dir, options);
    return {program, program.getInfo<CL_PROGRAM_KERNEL_NAMES>().c_str()};
}

cl::Buffer Lab::make_output(std::size_t size) const {
    cl::Buffer buffer{context, CL_MEM_WRITE_ONLY, size * sizeof(float)};
    steps::poison(queue, buffer);
    return buffer;
}

std::vector<float> Lab::read(const cl::Buffer& buffer, std::size_t size) const {
    std::vector<float> values = steps::poisoned<float>(size);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, steps::size_in_bytes(values), values.data());
    return values;
}

std::vector<float> Lab::scaled(std::size_t size) const {
    std::vector<float> values(size);
    for (std::size_t i = 0; i < size; ++i) {
        values[i] = factor * input[i];
    }
    return values;
}

}  // namespace debugging
