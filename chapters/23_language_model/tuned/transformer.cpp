#include "transformer.hpp"

#include <steps/device.hpp>

#include "on_cpu.hpp"
#include "on_gpu.hpp"

namespace language_model::tuned {

Hardware hardware_of(const cl::Device& device) {
    return {.is_gpu = steps::is_gpu(device),
            .units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
            .vector_width = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>(),
            .largest_group = steps::group_size(device, 1024),
            .local_bytes = static_cast<std::size_t>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>())};
}

std::unique_ptr<Transformer> make_transformer(const steps::Lab& lab, const Model& model, Bits bits,
                                              std::size_t capacity) {
    return make_transformer(lab, model, bits, capacity, hardware_of(lab.device));
}

std::unique_ptr<Transformer> make_transformer(const steps::Lab& lab, const Model& model, Bits bits,
                                              std::size_t capacity, const Hardware& hardware) {
    check_config(model.config);  // The kernels are built before Transformer's constructor runs.
    if (hardware.is_gpu) {
        if (const auto program = build_for_gpu(lab, model.config, bits, hardware)) {
            return std::make_unique<OnGpu>(lab, model, bits, capacity, hardware, *program);
        }
    }
    return std::make_unique<OnCpu>(lab, model, bits, capacity, hardware);
}

}  // namespace language_model::tuned
