// The kernels behind the installed calls, which work on rows with no gap. See ../tuned.md.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "12_fast_filter/fast_filter.hpp"

namespace fast_filter::tuned {

/// A plane full of poison, whose pitch is its width.
Plane make_gapless_plane(const steps::Lab& lab, std::size_t width, std::size_t height,
                         std::string_view name);

/// The kernels that compute `filter` on such planes at every size, whichever kind of device they
/// were tuned for. Their events are null unless the queue records event times.
std::vector<Rung> kernels_for(const cl::Device& device, const Filter& filter);

}  // namespace fast_filter::tuned
