#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/program.hpp>

#include "debugging.hpp"
#include "embedded_kernels.hpp"

namespace debugging {
namespace {

cl::EnqueueArgs in_groups(const steps::Lab& lab, std::size_t items, std::size_t group) {
    return {lab.queue, cl::NDRange{steps::round_up(items, group)}, cl::NDRange{group}};
}

void launch_scale(const steps::Lab& lab, const Input& input, const cl::Kernel& kernel,
                  const cl::Buffer& output, cl_uint size) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_float, cl_uint> scale{kernel};
    scale(in_groups(lab, size, steps::group_size(kernel, lab.device, 32)), input.buffer, output,
          factor, size);
}

steps::Check check_scale(const steps::Lab& lab, const Input& input, const cl::Kernel& kernel,
                         cl_uint size = count) {
    const cl::Buffer output = lab.output<float>(count);
    launch_scale(lab, input, kernel, output, size);
    return steps::compare(lab.download<float>(output, size), input.scaled(size));
}

// [begin shrink]
/// Halves the gap between a size that passes and one that fails, until they differ by 1.
cl_uint smallest_failing_size(const steps::Lab& lab, const Input& input, const cl::Kernel& kernel,
                              cl_uint fails) {
    cl_uint passes = 0;
    while (fails - passes > 1) {
        const cl_uint middle = passes + (fails - passes) / 2;
        if (check_scale(lab, input, kernel, middle).passed) {
            passes = middle;
        } else {
            fails = middle;
        }
    }
    return fails;
}
// [end shrink]

steps::Check check_take_next(const steps::Lab& lab, const Input& input,
                             const steps::KernelFile& file) {
    const cl::Kernel kernel = build_kernel(lab, file);
    const std::size_t group = steps::group_size(kernel, lab.device, 32);
    const cl::Buffer output = lab.output<float>(count);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::LocalSpaceArg, cl_uint> take_next{kernel};
    take_next(in_groups(lab, count, group), input.buffer, output, cl::Local(group * sizeof(float)),
              count);

    std::vector<float> expected;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t next = i / group * group + (i + 1) % group;
        expected.push_back(next < count ? input.values[next] : 0);
    }
    return steps::compare(lab.download<float>(output), expected);
}

}  // namespace

steps::Check typo(const steps::Lab& lab, const Input& input, Code code) {
    try {
        return check_scale(lab, input,
                           build_kernel(lab, code == Code::fixed ? kernels::scale : kernels::typo));
    } catch (const steps::BuildError& error) {
        if (code == Code::fixed) {
            throw;
        }
        return {false, error.what()};
    }
}

steps::Check wrong_id(const steps::Lab& lab, const Input& input, Code code) {
    const steps::KernelFile& file = code == Code::fixed ? kernels::scale : kernels::wrong_id;
    const cl::Kernel kernel = build_kernel(lab, file);
    steps::Check check = check_scale(lab, input, kernel);
    if (check.passed) {
        return check;
    }
    const cl_uint size = smallest_failing_size(lab, input, kernel, count);
    const cl::Kernel traced = build_kernel(lab, file, fmt::format("-D TRACE={}", size - 1));
    return {false, fmt::format("the smallest size that fails is {}, where {}", size,
                               check_scale(lab, input, traced, size).detail)};
}

steps::Check out_of_bounds(const steps::Lab& lab, const Input& input, Code code) {
    const cl::Kernel kernel =
        build_kernel(lab, code == Code::fixed ? kernels::scale : kernels::out_of_bounds);
    // [begin guard]
    // A guard zone: spare elements after the output, which must keep their poison.
    // A simulator needs none, and reports the line instead.
    const std::size_t guarded = count + (steps::is_simulator(lab.device) ? 0 : 32);
    const cl::Buffer output = lab.output<float>(guarded);
    launch_scale(lab, input, kernel, output, count);

    std::vector<float> expected = input.scaled();
    expected.resize(guarded, steps::poison_value<float>());
    return steps::compare(lab.download<float>(output), expected);
    // [end guard]
}

steps::Check race(const steps::Lab& lab, const Input& input, Code code) {
    return check_take_next(lab, input, code == Code::fixed ? kernels::take_next : kernels::race);
}

steps::Check divergent_barrier(const steps::Lab& lab, const Input& input, Code code) {
    return check_take_next(lab, input,
                           code == Code::fixed ? kernels::take_next : kernels::divergent_barrier);
}

}  // namespace debugging
