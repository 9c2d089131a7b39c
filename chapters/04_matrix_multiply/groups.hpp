// Two small experiments with work-groups, which lead up to tiling.
#pragma once

#include <steps/lab.hpp>

namespace matrix_multiply {

/// A kernel's output, and the size of its work-groups: 4, or less if the kernel cannot take 4.
struct Grouped {
    std::vector<cl_int> values;
    std::size_t group = 0;
};

/// The global ids of `items` work-items, a multiple of 4, then their group ids and local ids.
Grouped collect_ids(const steps::Lab& lab, std::size_t items);

/// `values`, a multiple of 4 in number, with each group's part reversed through local memory.
Grouped reverse_groups(const steps::Lab& lab, const std::vector<cl_int>& values);

}  // namespace matrix_multiply
