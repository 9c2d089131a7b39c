// The libraries' box filters. Each enters the trial, or notes why it is absent.
#pragma once

#include <steps/image.hpp>

#include "trial.hpp"

namespace bench::box3 {

struct Problem {
    steps::Image picture;
    steps::Image expected;
};

void add_npp(Trial& trial, const Problem& problem);
void add_opencv(Trial& trial, const Problem& problem);

}  // namespace bench::box3
