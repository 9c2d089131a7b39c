#include <array>
#include <vector>

#include <steps/device.hpp>
#include <steps/lab.hpp>

/// x, y, z, mass, vx, vy, vz and charge.
using Particle = std::array<float, 8>;

constexpr const char* source = R"(
__kernel void energy(__global const float* fields, __global float* energies, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        const float mass = fields[3 * count + i];
        const float vx = fields[4 * count + i];
        const float vy = fields[5 * count + i];
        const float vz = fields[6 * count + i];
        energies[i] = 0.5f * mass * (vx * vx + vy * vy + vz * vz);
    }
})";

std::vector<float> struct_of_arrays(const cl::Device& device,
                                    const std::vector<Particle>& particles) {
    const std::size_t count = particles.size();
    std::vector<float> fields(8 * count);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t field = 0; field < 8; ++field) {
            fields[field * count + i] = particles[i][field];
        }
    }

    const steps::Lab lab{device};
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> energy{lab.build({{"energy", source}}),
                                                              "energy"};
    const std::size_t group = steps::group_size(energy.getKernel(), device, 64);
    const cl::Buffer in = lab.upload(fields);
    const cl::Buffer energies = lab.output<float>(count);
    energy(
        cl::EnqueueArgs{lab.queue, cl::NDRange{steps::round_up(count, group)}, cl::NDRange{group}},
        in, energies, static_cast<cl_uint>(count));
    return lab.download<float>(energies);
}
