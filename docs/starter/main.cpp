#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/program.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>
#include <steps/verify.hpp>

#include "embedded_kernels.hpp"

int main(int argc, char** argv) try {
    const steps::Options options = steps::CommandLine{"Scales an array."}.parse(argc, argv);
    const cl::Device device = steps::announce_device(options.device);
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    const cl::Program program = steps::build_program(context, {kernels::scale}, options.kernel_dir);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_float, cl_uint> scale{program, "scale"};

    const cl_uint count = 100'003;
    const float factor = 2.5F;
    const std::vector<float> input = steps::Random{options.seed}.floats(count, -1, 1);

    const std::size_t bytes = steps::size_in_bytes(input);
    const cl::Buffer input_buffer{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer output_buffer{context, CL_MEM_WRITE_ONLY, bytes};
    queue.enqueueWriteBuffer(input_buffer, CL_TRUE, 0, bytes, input.data());
    steps::poison(queue, output_buffer);

    const cl::NDRange range{steps::round_up(count, 64)};
    scale(cl::EnqueueArgs{queue, range}, input_buffer, output_buffer, factor, count);

    std::vector<float> output = steps::poisoned<float>(count);
    queue.enqueueReadBuffer(output_buffer, CL_TRUE, 0, bytes, output.data());

    // Keep a plain loop beside every kernel. One multiplication may round once.
    std::vector<double> expected(input.begin(), input.end());
    for (double& value : expected) {
        value *= factor;
    }
    steps::Verdict verdict;
    verdict.add("scale", steps::compare(output, expected, {.relative = steps::rounding_error(1)}));
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
