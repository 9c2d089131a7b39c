// The chapter without options or CMake: it needs a compiler and OpenCL, and nothing else.
#include <iostream>

#include <steps/error.hpp>

#include "vector_add.hpp"

int main(int argc, char** argv) try {
    using namespace vector_add;
    if (argc != 2) {
        throw steps::InputError{"give one argument: the path of vector_add.cl"};
    }
    cl_device_id device = find_devices().devices.front();
    const Vector sum = add(device, read_source(argv[1]), Vector(2048, 2), Vector(2048, 3));

    const bool right = sum == Vector(2048, 5);
    std::cout << (right ? "PASS: all 2048 sums are 5\n" : "FAIL: not every sum is 5\n");
    return right ? steps::exit_verified : steps::exit_wrong_result;
} catch (...) {
    return steps::report_failure();
}
