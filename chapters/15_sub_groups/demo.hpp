#pragma once

#include "demo/run.hpp"

namespace sub_groups {

void worked_example(demo::Run& run);
void compare_sums(demo::Run& run, std::size_t size);
void compare_scans(demo::Run& run, std::size_t size);
void compare_claims(demo::Run& run, std::size_t size);

}  // namespace sub_groups
