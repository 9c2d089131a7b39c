// Keeping the values that pass a test, where their order does not matter.
#pragma once

#include <steps/lab.hpp>

namespace sub_groups {

/// A ballot holds 128 votes, and a sub-group can be as large as its work-group.
inline constexpr std::size_t most_voters = 128;

/// How a work-item gets a place in the output.
enum class Claim { atomic, ballot };

struct Kept {
    std::vector<cl_uint> values;  ///< In any order.
    cl::Event launch;
};

/// Those of the unsigned integers in `values` that are at least `least`.
/// A group has `group` work-items, but no more than most_voters or the device allows.
Kept keep(const steps::Lab& lab, Claim claim, const cl::Buffer& values, cl_uint least,
          std::size_t group = most_voters);

}  // namespace sub_groups
