// The facts about a device from which the tuned transformer chooses its kernels.
#pragma once

#include <cstddef>

namespace language_model::tuned {

struct Hardware {
    bool is_gpu = false;
    std::size_t units = 1;         ///< Cores, or a GPU's compute units.
    std::size_t vector_width = 4;  ///< The floats in one of a CPU's registers.
    std::size_t largest_group = 1;
    std::size_t local_bytes = 0;
};

}  // namespace language_model::tuned
