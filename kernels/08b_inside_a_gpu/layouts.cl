typedef struct {
    float position[3];
    float velocity[3];
    float charge;
    float mass;
} Particle;

/// An array of structs: the masses lie 32 bytes apart.
__kernel void structs(__global const Particle* particles, __global float* weights, uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        weights[i] = 9.75f * particles[i].mass;
    }
}

/// A struct of arrays: each field has an array of its own, so the masses lie side by side.
__kernel void arrays(__global const float* masses, __global float* weights, uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        weights[i] = 9.75f * masses[i];
    }
}
