// Rungs 11 to 13. They keep the speed of rungs 8 and 10 at any size, and take steps::MatmulOptions.
#pragma once

#include "13_fast_matmul/ladder.hpp"

namespace fast_matmul::tuned {

Rung stream_k_rung();
Rung thin_rung();
Rung cache_blocks_rung();

/// Waits for the queue. False if rung 13 has left its counter at anything but zero, which would
/// make its next launch skip blocks.
bool is_counter_clear(const steps::Lab& lab, const Kernels& kernels);

}  // namespace fast_matmul::tuned
