// How the tuned kernels divide the work on a device.
#pragma once

#include <cstddef>
#include <string>

#include <steps/opencl.hpp>

#include "../quantise.hpp"

namespace language_model::tuned {

/// The facts about a device from which the shapes are chosen.
struct Hardware {
    bool is_gpu = false;
    std::size_t units = 1;         ///< Cores, or a GPU's compute units.
    std::size_t vector_width = 4;  ///< The floats in one of a CPU's registers.
    std::size_t largest_group = 1;
    std::size_t local_bytes = 0;
};

Hardware hardware_of(const cl::Device& device);

/// One build of the kernels. A transformer has one for a single token, and one for prompts. Both
/// have the same `group`, `lanes` and `key_run`, so they share the weights and the cache.
struct Shape {
    std::size_t group = 1;           ///< Work-items in a group. With 1, the kernels for CPUs run.
    std::size_t lanes = 4;           ///< The floats in a vector.
    std::size_t key_run = 1;         ///< The positions whose keys are stored together.
    std::size_t tokens = 1;          ///< In a tile.
    std::size_t slice = 32;          ///< The inner numbers that one group of feed_forward computes.
    std::size_t rows = 1;            ///< The queries that one group of attend_piece takes.
    std::size_t team = 1;            ///< Work-items for a panel, in project and add_attention.
    std::size_t inner_team = 1;      ///< The same for the gate, the up matrix and the logits.
    std::size_t down_team = 1;       ///< The same for the down matrix.
    std::size_t groups = 1;          ///< So many groups keep the device busy.
    std::size_t pieces = 1;          ///< The most pieces into which attention cuts the text.
    std::size_t piece_multiple = 1;  ///< The length of a piece is a multiple of this.
};

/// Throws steps::Unsupported if the device has too little local memory.
Shape shape_for_one_token(const Hardware& hardware, const Config& config);

Shape shape_for_prompts(const Hardware& hardware, const Config& config);

std::string build_options(const Shape& shape, const Config& config, Bits bits);

}  // namespace language_model::tuned
