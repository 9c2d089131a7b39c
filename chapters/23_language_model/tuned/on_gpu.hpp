// The tuned transformer for GPUs: two launches for each layer of a token, and five for a prompt.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "batches.hpp"
#include "hardware.hpp"

namespace language_model::tuned {

/// The kernels for GPUs, or nothing if this device cannot run them for such a model.
std::optional<cl::Program> build_for_gpu(const steps::Lab& lab, const Config& config, Bits bits,
                                         const Hardware& hardware);

class OnGpu final : public Batches {
public:
    /// `program` is from build_for_gpu().
    OnGpu(const steps::Lab& on, const Model& plain, Bits bits, std::size_t capacity,
          const Hardware& hardware, const cl::Program& program);

private:
    void run_batch(std::size_t count, std::size_t position) override;
    void run_token(std::size_t position);
    void run_prompt(std::size_t count, std::size_t position);
    void score_tokens(std::size_t panels, const cl::Buffer& out) override;

    std::size_t units_;
    std::vector<cl::Buffer> caches_;

    cl::Kernel attend_token_, feed_forward_, score_tokens_;
    cl::Buffer work_;             ///< The struct Work of gpu_vector.cl.
    std::size_t part_count_ = 0;  ///< The parts of the last token's vector in `work_`.

    cl::Kernel project_tile_, attend_prompt_, gate_tile_, add_tile_;
    cl::Buffer vectors_, queries_, mixed_, inner_;
};

}  // namespace language_model::tuned
