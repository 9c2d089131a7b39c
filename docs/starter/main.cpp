#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/lab.hpp>
#include <steps/random.hpp>
#include <steps/verify.hpp>

#include "embedded_kernels.hpp"

int main(int argc, char** argv) try {
    const steps::Options options = steps::CommandLine{"Scales an array."}.parse(argc, argv);
    const steps::Lab lab{steps::announce_device(options.device), options.kernel_dir};
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_float, cl_uint> scale{lab.build({kernels::scale}),
                                                                       "scale"};

    const cl_uint count = 100'003;
    const float factor = 2.5F;
    const std::vector<float> input = steps::Random{options.seed}.floats(count, -1, 1);
    const cl::Buffer input_buffer = lab.upload(input);
    const cl::Buffer output_buffer = lab.output<float>(count);

    const cl::NDRange range{steps::round_up(count, 64)};
    scale(cl::EnqueueArgs{lab.queue, range}, input_buffer, output_buffer, factor, count);
    const std::vector<float> output = lab.download<float>(output_buffer);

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
