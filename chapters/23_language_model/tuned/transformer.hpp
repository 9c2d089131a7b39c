// The tuned transformer: few launches for each layer, and a prompt in batches.
#pragma once

#include <cstddef>
#include <memory>

#include <steps/lab.hpp>

#include "../quantise.hpp"
#include "../transformer.hpp"
#include "hardware.hpp"

namespace language_model::tuned {

Hardware hardware_of(const cl::Device& device);

/// Copies `model` to the lab's device. The cache holds keys and values as 16-bit halves, so the
/// logits differ from the reference's by more than those of the lesson's kernels do.
/// Throws steps::InputError as Transformer's constructor does, and steps::Unsupported if the
/// device's local memory cannot hold one token's vector.
std::unique_ptr<Transformer> make_transformer(const steps::Lab& lab, const Model& model, Bits bits,
                                              std::size_t capacity);

/// The same, with the kernels that `hardware` would get. They are right on any device that has
/// its group size and local memory, so one machine can test the kernels of all the others.
std::unique_ptr<Transformer> make_transformer(const steps::Lab& lab, const Model& model, Bits bits,
                                              std::size_t capacity, const Hardware& hardware);

}  // namespace language_model::tuned
