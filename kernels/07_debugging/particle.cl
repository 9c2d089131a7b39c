// [begin struct]
/// 32 bytes: a float3 takes the room of four floats, and the struct is padded to match.
typedef struct {
    float3 velocity;  ///< Bytes 0 to 15.
    float mass;       ///< Bytes 16 to 19.
} Particle;
// [end struct]

/// Copies out each particle's mass.
__kernel void particle_mass(__global const Particle* particles, __global float* masses) {
    const size_t i = get_global_id(0);
    masses[i] = particles[i].mass;
}
