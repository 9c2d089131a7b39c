// Showing wrong values: a grid of expected beside got, and the pattern that they make.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

namespace exercises {

/// An array that an answer produced.
struct Result {
    std::string name;
    std::vector<double> got;
    std::vector<double> expected;
    std::vector<double> before;  ///< What the array held before the answer ran.
    std::size_t cols = 0;        ///< If not 0, it is a matrix this wide.
    double tolerance = 0;        ///< Most checks use whole numbers, which must match exactly.

    bool is_wrong(std::size_t i) const {
        const double allowed = tolerance * std::max(1.0, std::abs(expected[i]));
        return got[i] != expected[i] && !(std::abs(got[i] - expected[i]) < allowed);
    }
    bool is_unwritten(std::size_t i) const { return is_wrong(i) && got[i] == before[i]; }
};

/// How `result` is wrong; empty if it is right.
std::string describe_mismatch(const Result& result);

/// A sentence on the pattern of the elements `wrong`, which are in order; empty if there is none.
std::string name_pattern(const Result& result, const std::vector<std::size_t>& wrong);

}  // namespace exercises
