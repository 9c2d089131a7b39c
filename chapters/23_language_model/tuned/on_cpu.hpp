// The tuned transformer for CPUs: at most four launches for each layer, in groups of one work-item.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "batches.hpp"
#include "cpu_shapes.hpp"

namespace language_model::tuned {

class OnCpu final : public Batches {
public:
    OnCpu(const steps::Lab& on, const Model& plain, Bits bits, std::size_t capacity,
          const Hardware& hardware);

private:
    /// The kernels of a layer, built for one shape.
    struct Kernels {
        Kernels(const steps::Lab& on, const Shape& chosen, const Config& config, Bits bits);

        Shape shape;
        std::size_t slices;
        cl::Program program;
        cl::Kernel project{program, "project"};
        cl::Kernel attend_piece{program, "attend_piece"};
        cl::Kernel add_attention{program, "add_attention"};
        cl::Kernel feed_forward{program, "feed_forward"};
        std::optional<cl::Kernel> whole_layer;  ///< It exists only for one token on some CPUs.
    };

    OnCpu(const steps::Lab& on, const Model& plain, Bits bits, std::size_t capacity,
          std::size_t cores, Kernels one, const Shape& prompt_shape);

    void run_batch(std::size_t count, std::size_t position) override;
    void score_tokens(std::size_t panels, const cl::Buffer& out) override;

    Bits bits_;
    std::size_t cores_;
    Kernels one_;
    Shape prompt_shape_;
    std::optional<Kernels> prompt_;  ///< Built for the first prompt.
    cl::Kernel score_tokens_{one_.program, "score_tokens"};
    std::vector<cl::Buffer> keys_, values_;
    cl::Buffer parts_, residual_, queries_, mixed_, softmaxes_, counters_;

    /// Where `parts_` holds the last token's vector.
    struct {
        std::size_t part_count = 0;
        std::size_t token = 0;
        std::size_t tokens = 0;
    } last_;
};

}  // namespace language_model::tuned
