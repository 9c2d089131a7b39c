// The tuned kernels are built for one type of key, with or without values.
#pragma once

#include <string>
#include <utility>

#include <fmt/format.h>

#include "../radix_sort.hpp"

namespace radix_sort::tuned {

/// Tells one build from another.
using Variant = std::pair<steps::KeyType, cl_uint>;

inline Variant variant_of(const Data& data) {
    return {data.type, data.with_values};
}

/// The build options that choose the variant for `data`.
inline std::string variant_options(const Data& data) {
    return fmt::format("-D IS_SIGNED={:d} -D IS_FLOAT={:d} -D WITH_VALUES={}",
                       data.type == steps::KeyType::int32, data.type == steps::KeyType::float32,
                       data.with_values);
}

}  // namespace radix_sort::tuned
