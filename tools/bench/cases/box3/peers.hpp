// The libraries' box filters. Each enters the trial, or notes why it is absent.
#pragma once

#include <steps/image.hpp>

#include "trial.hpp"

namespace bench::box3 {

struct Problem {
    steps::Image picture;
    steps::Image expected;
    std::size_t pitch = 0;  ///< Our planes' row pitch, which a peer gets too.
};

void add_npp(Trial& trial, const Problem& problem);
void add_opencv(Trial& trial, const Problem& problem);

}  // namespace bench::box3
