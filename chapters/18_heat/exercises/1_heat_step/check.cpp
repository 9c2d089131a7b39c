#include "runner/check.hpp"

using namespace exercises;

#include "../plate_trials.hpp"

void check(Trials& trials) {
    try_plates(trials, 1, 16, Target{});
}
