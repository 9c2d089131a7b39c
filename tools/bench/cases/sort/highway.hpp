// Highway's vqsort, a quicksort in vector instructions, on one core and on all.
#pragma once

#include <vector>

#include "trial.hpp"

namespace bench {

/// Enters the rows `vqsort` and `vqsort-parallel`, or notes why they are absent.
void add_highway(Trial& trial, const std::vector<cl_uint>& keys,
                 const std::vector<cl_uint>& expected);

}  // namespace bench
