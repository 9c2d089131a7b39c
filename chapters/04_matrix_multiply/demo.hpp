#pragma once

#include "demo/run.hpp"
#include "sizes.hpp"

namespace matrix_multiply {

void show_ids(demo::Run& run);
void show_sharing(demo::Run& run);
void worked_example(demo::Run& run);
void check_random(demo::Run& run, Sizes sizes);

}  // namespace matrix_multiply
