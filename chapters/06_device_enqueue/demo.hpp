#pragma once

#include "demo/run.hpp"
#include "device_enqueue.hpp"

namespace device_enqueue {

void worked_example(demo::Run& run, Mode mode);
void check_random(demo::Run& run, Mode mode, std::size_t size, std::size_t chunks);

}  // namespace device_enqueue
