// What the cases that race the C++ standard library share.
#pragma once

#include <string>
#include <version>

#include "trial.hpp"

namespace bench {

/// Records which standard library the rows `std` and `std-parallel` come from.
inline void note_standard_library(Trial& trial) {
#if defined(_GLIBCXX_RELEASE)
    const std::string version = "libstdc++ " + std::to_string(_GLIBCXX_RELEASE);
#elif defined(_LIBCPP_VERSION)
    const std::string version = "libc++ " + std::to_string(_LIBCPP_VERSION);
#else
    const std::string version = "the compiler's own";
#endif
    trial.note_version("standard library",
                       version + "; std runs on one thread, and std-parallel on all");
}

}  // namespace bench
