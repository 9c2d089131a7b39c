#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    using Particles = std::vector<std::array<float, 8>>;
    const auto struct_of_arrays = trials.function<Floats(const cl::Device&, const Particles&)>();
    for (const std::size_t count : {std::size_t{37}, std::size_t{1}, trials.large(256)}) {
        Particles particles(count);
        Floats energies;
        for (std::array<float, 8>& particle : particles) {
            std::ranges::copy(trials.random.integers<float>(8, 1, 9), particle.begin());
            const auto [x, y, z, mass, vx, vy, vz, charge] = particle;
            energies.push_back(0.5F * mass * (vx * vx + vy * vy + vz * vz));
        }
        trials.expect(
            label(count), [&] { return struct_of_arrays(trials.device, particles); }, energies);
    }
    // Five arrays of 32 sectors, of which the kernel itself must read four.
    trials.require_target({.sectors = 200, .bytes_read = 4 * 32 * 32});
}
