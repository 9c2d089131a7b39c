#pragma once

#include <steps/device.hpp>
#include <steps/lab.hpp>
#include <steps/random.hpp>

namespace steps::test {

/// As a user's would be: a queue of their own, which records no event times.
struct OwnQueue {
    cl::Device device = choose_device();
    Lab lab{cl::CommandQueue{cl::Context{device}, device}};
    Random random{11};
};

}  // namespace steps::test
