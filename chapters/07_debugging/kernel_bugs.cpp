#include "kernel_bugs.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace debugging {
namespace {

cl::EnqueueArgs in_groups(Lab& lab, std::size_t count, std::size_t group) {
    return {lab.queue, cl::NDRange{steps::round_up(count, group)}, cl::NDRange{group}};
}

void launch_scale(Lab& lab, const cl::Kernel& kernel, const cl::Buffer& output, cl_uint count) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_float, cl_uint> scale{kernel};
    scale(in_groups(lab, count, steps::group_size(kernel, lab.device, 32)), lab.input_buffer,
          output, Lab::factor, count);
}

steps::Check check_scale(Lab& lab, const cl::Kernel& kernel, cl_uint count = Lab::count) {
    const cl::Buffer output = lab.make_output();
    launch_scale(lab, kernel, output, count);
    return steps::compare(lab.read(output, count), lab.scaled(count));
}

// [begin shrink]
/// Halves the gap between a size that passes and one that fails, until they are neighbours.
cl_uint smallest_failing_size(Lab& lab, const cl::Kernel& kernel, cl_uint fails) {
    cl_uint passes = 0;
    while (fails - passes > 1) {
        const cl_uint middle = passes + (fails - passes) / 2;
        if (check_scale(lab, kernel, middle).passed) {
            passes = middle;
        } else {
            fails = middle;
        }
    }
    return fails;
}
// [end shrink]

steps::Check check_take_next(Lab& lab, const steps::KernelFile& file) {
    const cl::Kernel kernel = lab.build(file);
    const std::size_t group = steps::group_size(kernel, lab.device, 32);
    const cl::Buffer output = lab.make_output();
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::LocalSpaceArg, cl_uint> take_next{kernel};
    take_next(in_groups(lab, Lab::count, group), lab.input_buffer, output,
              cl::Local(group * sizeof(float)), Lab::count);

    std::vector<float> expected;
    for (std::size_t i = 0; i < Lab::count; ++i) {
        const std::size_t next = i / group * group + (i + 1) % group;
        expected.push_back(next < Lab::count ? lab.input[next] : 0);
    }
    return steps::compare(lab.read(output), expected);
}

}  // namespace

steps::Check typo(Lab& lab, Code code) {
    if (code == Code::fixed) {
        return check_scale(lab, lab.build(kernels::scale));
    }
    try {
        return check_scale(lab, lab.build(kernels::typo));
    } catch (const steps::BuildError& error) {
        return {false, error.what()};
    }
}

steps::Check wrong_id(Lab& lab, Code code) {
    const steps::KernelFile& file = code == Code::fixed ? kernels::scale : kernels::wrong_id;
    const cl::Kernel kernel = lab.build(file);
    steps::Check check = check_scale(lab, kernel);
    if (check.passed) {
        return check;
    }
    const cl_uint size = smallest_failing_size(lab, kernel, Lab::count);
    fmt::print("      size {} fails; the smallest size that fails is {}\n", Lab::count, size);
    std::fflush(stdout);  // A kernel's printf may not pass through the host's buffer.
    return check_scale(lab, lab.build(file, fmt::format("-DTRACE={}", size - 1)), size);
}

steps::Check out_of_bounds(Lab& lab, Code code) {
    const cl::Kernel kernel =
        lab.build(code == Code::fixed ? kernels::scale : kernels::out_of_bounds);
    // [begin guard]
    // A guard zone: spare elements after the output, which must keep their poison.
    // Oclgrind needs none, and reports the line instead.
    const std::size_t guarded = Lab::count + (lab.on_oclgrind ? 0 : 32);
    const cl::Buffer output = lab.make_output(guarded);
    launch_scale(lab, kernel, output, Lab::count);

    std::vector<float> expected = lab.scaled();
    expected.resize(guarded, steps::poison_value<float>());
    return steps::compare(lab.read(output, guarded), expected);
    // [end guard]
}

steps::Check race(Lab& lab, Code code) {
    return check_take_next(lab, code == Code::fixed ? kernels::take_next : kernels::race);
}

steps::Check divergent_barrier(Lab& lab, Code code) {
    return check_take_next(lab,
                           code == Code::fixed ? kernels::take_next : kernels::divergent_barrier);
}

}  // namespace debugging
