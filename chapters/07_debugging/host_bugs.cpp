#include "host_bugs.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace debugging {
namespace {

// [begin untyped]
/// Launches `scale` the untyped way: setArg sends the bytes of whatever it is given.
template <class Factor>
cl::Buffer scale_by(Lab& lab, Factor factor) {
    cl::Kernel kernel = lab.build(kernels::scale);
    cl::Buffer output = lab.make_output();
    kernel.setArg(0, lab.input_buffer);
    kernel.setArg(1, output);
    kernel.setArg(2, factor);
    kernel.setArg(3, Lab::count);
    lab.queue.enqueueNDRangeKernel(kernel, cl::NullRange, steps::round_up(Lab::count, 32));
    return output;
}
// [end untyped]

// [begin structs]
struct WrongParticle {  // 16 bytes, with the mass at byte 12.
    cl_float velocity[3];
    cl_float mass;
};

struct Particle {
    cl_float3 velocity;
    cl_float mass;
};
static_assert(sizeof(Particle) == 32 && offsetof(Particle, mass) == 16);
// [end structs]

template <class HostParticle>
steps::Check check_masses(Lab& lab) {
    std::vector<HostParticle> particles(Lab::count);
    for (std::size_t i = 0; i < Lab::count; ++i) {
        particles[i].mass = lab.input[i];
    }
    // Sized for the right struct either way, so that the mistake cannot read out of bounds.
    const cl::Buffer buffer{lab.context, CL_MEM_READ_ONLY, Lab::count * sizeof(Particle)};
    steps::poison(lab.queue, buffer);
    lab.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, steps::size_in_bytes(particles),
                                 particles.data());

    const cl::Buffer masses = lab.make_output();
    cl::KernelFunctor<cl::Buffer, cl::Buffer> particle_mass{lab.build(kernels::particle)};
    particle_mass(cl::EnqueueArgs{lab.queue, cl::NDRange{Lab::count}}, buffer, masses);
    return steps::compare(lab.read(masses), lab.input);
}

}  // namespace

steps::Check argument_size(Lab& lab, Code code) {
    try {
        const cl::Buffer output = code == Code::fixed ? scale_by(lab, 2.0F) : scale_by(lab, 2.0);
        return steps::compare(lab.read(output), lab.scaled());
    } catch (const cl::Error& error) {
        if (error.err() != CL_INVALID_ARG_SIZE) {
            throw;
        }
        return {false, fmt::format("{} failed with {} ({})", error.what(),
                                   steps::explain(error.err()).name, error.err())};
    }
}

steps::Check argument_type(Lab& lab, Code code) {
    const cl::Buffer output = code == Code::fixed ? scale_by(lab, 2.0F) : scale_by(lab, 2);
    return steps::compare(lab.read(output), lab.scaled());
}

steps::Check short_read(Lab& lab, Code code) {
    const cl::Buffer output = scale_by(lab, Lab::factor);
    // [begin short]
    std::vector<float> result = steps::poisoned<float>(100);
    const std::size_t size = code == Code::fixed ? steps::size_in_bytes(result) : result.size();
    lab.queue.enqueueReadBuffer(output, CL_TRUE, 0, size, result.data());
    // [end short]
    return steps::compare(result, lab.scaled(100));
}

steps::Check early_read(Lab& lab, Code code) {
    const cl::Buffer output = scale_by(lab, Lab::factor);

    // The read waits for this event, which the host completes: a slow device, on demand.
    cl::UserEvent device_ready{lab.context};
    const std::vector<cl::Event> wait_for{device_ready};

    // Static, so that it outlives the read even if a call below throws.
    static std::vector<float> result;
    result = steps::poisoned<float>(Lab::count);

    // [begin early]
    lab.queue.enqueueReadBuffer(output, CL_FALSE, 0, steps::size_in_bytes(result), result.data(),
                                &wait_for);
    const steps::Check before_finish = steps::compare(result, lab.scaled());
    device_ready.setStatus(CL_COMPLETE);
    lab.queue.finish();
    const steps::Check after_finish = steps::compare(result, lab.scaled());
    // [end early]
    return code == Code::fixed ? after_finish : before_finish;
}

steps::Check struct_layout(Lab& lab, Code code) {
    return code == Code::fixed ? check_masses<Particle>(lab) : check_masses<WrongParticle>(lab);
}

}  // namespace debugging
