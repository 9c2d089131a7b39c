// Rearranges a model's matrices into the panels that panels.cl describes.
#pragma once

#include <cstddef>
#include <vector>

#include <steps/lab.hpp>

#include "../quantise.hpp"

namespace language_model::tuned {

struct PackedLayer {
    cl::Buffer attention_norm, query_key_value, output;
    cl::Buffer feed_forward_norm, gate_and_up, down;
};

/// A model on a device. The norms' weights are floats.
struct PackedModel {
    cl::Buffer embeddings;  ///< Rows of zeros fill the last panel.
    std::vector<PackedLayer> layers;
    cl::Buffer final_norm;
};

/// A panel has 2 * `lanes` rows. That number must divide 32 and the head size.
PackedModel pack(const steps::Lab& lab, const Model& model, Bits bits, std::size_t lanes);

/// RoPE's cosines and sines for each position, as a Pair for each panel of a head.
cl::Buffer upload_turns(const steps::Lab& lab, const Config& config, std::size_t positions,
                        std::size_t lanes);

}  // namespace language_model::tuned
