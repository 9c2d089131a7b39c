#pragma once

#include "demo/run.hpp"

namespace reduction {

void worked_example(demo::Run& run);
void show_race(const demo::Run& run, std::size_t size);
void climb_ladder(demo::Run& run, std::size_t size);

}  // namespace reduction
