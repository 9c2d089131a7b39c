// The ways to run a model on a device, by the names that --variant takes.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <steps/lab.hpp>

#include "quantise.hpp"
#include "transformer.hpp"

namespace language_model {

struct Variant {
    std::string name;
    Bits bits;
    bool is_tuned;
    double tolerance;  ///< How far a logit of a seeded model may be from the reference's.
};

/// The lesson's variants, and then the tuned ones.
const std::vector<Variant>& variants();

/// Throws steps::InputError if no variant has this name.
const Variant& find_variant(std::string_view name);

/// Builds the variant's kernels, and uploads `model`, which it does not need afterwards.
std::unique_ptr<Transformer> make_transformer(std::string_view name, const steps::Lab& lab,
                                              const Model& model, std::size_t capacity);

/// The bytes of all the matrices, which is what writing one token must read.
std::size_t weight_bytes(const Config& config, Bits bits);

/// Throws steps::InputError unless `device` can hold the weights and a cache of `capacity` tokens.
void require_room(const cl::Device& device, const Config& config, std::size_t capacity);

}  // namespace language_model
