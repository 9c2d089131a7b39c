#pragma once

#include "demo/run.hpp"

namespace shared_virtual_memory {

void worked_example(demo::Run& run);
void compare_trees(demo::Run& run, std::size_t size);

}  // namespace shared_virtual_memory
