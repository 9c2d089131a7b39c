#include "runner/check.hpp"

using namespace exercises;

#include "../plate_trials.hpp"

void check(Trials& trials) {
    try_plates(trials, 4, 32, Target{.global = 12'000, .method = Method::local_memory});
}
