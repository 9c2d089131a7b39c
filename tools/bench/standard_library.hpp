// What the cases that race the C++ standard library share.
#pragma once

#include <string>
#include <version>
#if BENCH_WITH_TBB
#include <execution>

#include <tbb/global_control.h>
#endif

#include "trial.hpp"

namespace bench {

/// Calls `add(name)` to enter the row `std`, and `add(name, policy)` to enter `std-parallel`, which
/// gets as many threads as the device has compute units.
template <class Add>
void add_standard_library(Trial& trial, Add add) {
    if (!trial.use_cpu("standard library")) {
        return;
    }
#if defined(_GLIBCXX_RELEASE)
    const std::string version = "libstdc++ " + std::to_string(_GLIBCXX_RELEASE);
#elif defined(_LIBCPP_VERSION)
    const std::string version = "libc++ " + std::to_string(_LIBCPP_VERSION);
#else
    const std::string version = "the compiler's own";
#endif
    trial.note_version("standard library", version + "; std on one thread, std-parallel on " +
                                               std::to_string(trial.cores()));
    add("std");
#if BENCH_WITH_TBB
    static const tbb::global_control limit{tbb::global_control::max_allowed_parallelism,
                                           trial.cores()};
    add("std-parallel", std::execution::par);
#else
    trial.note_absent("TBB", "not installed, so there is no std-parallel");
#endif
}

}  // namespace bench
