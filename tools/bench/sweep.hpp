// What a case's runs at many sizes add up to.
#pragma once

#include <string>
#include <vector>

#include "report.hpp"

namespace bench {

/// Lengths from 2^16 to 2^`top`: the powers of four, and an odd length after each but the last.
std::vector<Size> lengths_up_to(unsigned top);

/// A line for each case that met a peer at several sizes: the geometric mean of our speed over the
/// best peer's, and the worst. That peer is the fastest library, or a copy where none ran.
std::string summaries(const std::vector<Result>& results);

}  // namespace bench
