// How the tuned kernels for CPUs divide the work.
#pragma once

#include <cstddef>

#include "../model.hpp"
#include "hardware.hpp"

namespace language_model::tuned {

/// One build of the kernels. A transformer has one for a single token, and one for prompts. Both
/// have the same `lanes` and `key_run`, so they share the weights and the cache.
struct Shape {
    std::size_t lanes = 4;    ///< The floats in a vector.
    std::size_t key_run = 1;  ///< The positions whose keys are stored together.
    std::size_t tokens = 1;   ///< In a tile.
    std::size_t slice = 32;   ///< The inner numbers that one group of feed_forward computes.
    std::size_t rows = 1;     ///< The queries that one group of attend_piece takes.
    std::size_t groups = 1;   ///< So many groups keep the device busy.
    std::size_t pieces = 1;   ///< The most pieces into which attention cuts the text.
};

/// Throws steps::Unsupported if the device has too little local memory.
Shape shape_for_one_token(const Hardware& hardware, const Config& config);

Shape shape_for_prompts(const Hardware& hardware, const Config& config);

}  // namespace language_model::tuned
