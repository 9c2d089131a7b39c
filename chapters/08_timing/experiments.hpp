/// @file
/// The chapter's six experiments. Each prints a table, and hands back a check of what it timed.
#pragma once

#include <vector>

#include <steps/random.hpp>
#include <steps/verify.hpp>

#include "lab.hpp"

namespace timing {

/// Two arrays of whole numbers, which floats add exactly, and their sum.
struct Data {
    /// Draws `count` pairs.
    Data(steps::Random& random, std::size_t count);

    std::vector<float> a;    ///< The first input.
    std::vector<float> b;    ///< The second input.
    std::vector<float> sum;  ///< The reference.
};

/// Times one kernel in four ways. Run it first, or its first launch will not be the first.
steps::Check compare_clocks(Lab& lab, const Data& data);

/// Measures copy bandwidth and peak arithmetic, and places vector add and chapter 4's matrix
/// product under them.
steps::Check find_roofs(Lab& lab, const Data& data, steps::Random& random);

/// Sends an array from pageable, pinned and mapped memory.
steps::Check compare_transfers(Lab& lab, const Data& data);

/// Repeats a blur, with and without copying back after each pass.
steps::Check keep_data_on_device(Lab& lab, const Data& data);

/// Sends, computes and reads in pieces, on one queue and on three.
steps::Check overlap_transfers(Lab& lab, const Data& data);

/// Sets vector add against a plain loop, on all of the data and on two small parts of it.
steps::Check race_the_host(Lab& lab, const Data& data);

}  // namespace timing
