#include <fmt/format.h>
#include <steps/error.hpp>

#include "debugging.hpp"
#include "embedded_kernels.hpp"

namespace debugging {
namespace {

// [begin untyped]
/// Launches `scale` the untyped way: setArg sends the bytes of whatever it is given.
template <class Factor>
cl::Buffer scale_by(const steps::Lab& lab, const Input& input, Factor by) {
    cl::Kernel kernel = build_kernel(lab, kernels::scale);
    cl::Buffer output = lab.output<float>(count);
    kernel.setArg(0, input.buffer);
    kernel.setArg(1, output);
    kernel.setArg(2, by);
    kernel.setArg(3, count);
    lab.queue.enqueueNDRangeKernel(kernel, cl::NullRange, steps::round_up(count, 32));
    return output;
}
// [end untyped]

// [begin structs]
struct WrongParticle {  // 16 bytes, with the mass at byte 12.
    cl_float velocity[3];
    cl_float mass;
};

struct Particle {  // Its size is a multiple of 16, as in the kernel, whatever the compiler.
    cl_float3 velocity;
    cl_float mass;
    cl_float padding[3];
};
static_assert(sizeof(Particle) == 32 && offsetof(Particle, mass) == 16);
// [end structs]

template <class HostParticle>
steps::Check check_masses(const steps::Lab& lab, const Input& input) {
    std::vector<HostParticle> particles(count);
    for (std::size_t i = 0; i < count; ++i) {
        particles[i].mass = input.values[i];
    }
    // Sized for the right struct either way, so that the mistake cannot read out of bounds.
    const cl::Buffer buffer = lab.output<Particle>(count, "particles");
    lab.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, steps::size_in_bytes(particles),
                                 particles.data());

    const cl::Buffer masses = lab.output<float>(count);
    cl::KernelFunctor<cl::Buffer, cl::Buffer> particle_mass{build_kernel(lab, kernels::particle)};
    particle_mass(cl::EnqueueArgs{lab.queue, cl::NDRange{count}}, buffer, masses);
    return steps::compare(lab.download<float>(masses), input.values);
}

}  // namespace

steps::Check argument_size(const steps::Lab& lab, const Input& input, Code code) {
    try {
        const cl::Buffer output =
            code == Code::fixed ? scale_by(lab, input, 2.0F) : scale_by(lab, input, 2.0);
        return steps::compare(lab.download<float>(output), input.scaled());
    } catch (const cl::Error& error) {
        if (error.err() != CL_INVALID_ARG_SIZE) {
            throw;
        }
        return {false, fmt::format("{} failed with {} ({})", error.what(),
                                   steps::explain(error.err()).name, error.err())};
    }
}

steps::Check argument_type(const steps::Lab& lab, const Input& input, Code code) {
    const cl::Buffer output =
        code == Code::fixed ? scale_by(lab, input, 2.0F) : scale_by(lab, input, 2);
    return steps::compare(lab.download<float>(output), input.scaled());
}

steps::Check short_read(const steps::Lab& lab, const Input& input, Code code) {
    const cl::Buffer output = scale_by(lab, input, factor);
    // [begin short]
    std::vector<float> result = steps::poisoned<float>(100);
    const std::size_t size = code == Code::fixed ? steps::size_in_bytes(result) : result.size();
    lab.queue.enqueueReadBuffer(output, CL_TRUE, 0, size, result.data());
    // [end short]
    return steps::compare(result, input.scaled(100));
}

steps::Check early_read(const steps::Lab& lab, const Input& input, Code code) {
    const cl::Buffer output = scale_by(lab, input, factor);

    // The read waits for this event, which the host completes: a slow device, on demand.
    // A device that runs commands at once would wait for it for ever.
    cl::UserEvent device_ready{lab.context};
    const std::vector<cl::Event> wait_for(runs_commands_at_once(lab.device) ? 0 : 1, device_ready);

    // Static, so that it outlives the read even if a call below throws.
    static std::vector<float> result;
    result = steps::poisoned<float>(count);

    // [begin early]
    lab.queue.enqueueReadBuffer(output, CL_FALSE, 0, steps::size_in_bytes(result), result.data(),
                                &wait_for);
    const steps::Check before_finish = steps::compare(result, input.scaled());
    device_ready.setStatus(CL_COMPLETE);
    lab.queue.finish();
    const steps::Check after_finish = steps::compare(result, input.scaled());
    // [end early]
    return code == Code::fixed ? after_finish : before_finish;
}

steps::Check struct_layout(const steps::Lab& lab, const Input& input, Code code) {
    return code == Code::fixed ? check_masses<Particle>(lab, input)
                               : check_masses<WrongParticle>(lab, input);
}

}  // namespace debugging
