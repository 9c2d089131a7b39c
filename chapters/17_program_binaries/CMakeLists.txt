cmake_minimum_required(VERSION 3.21)
project(17_program_binaries LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES fibonacci.cpp binary_cache.cpp entry.cpp spirv.cpp)

steps_require(ZLIB APT zlib1g-dev BREW zlib VCPKG zlib)
target_link_libraries(steps_program_binaries PRIVATE ZLIB::ZLIB)

include(../../cmake/Spirv.cmake)
if(steps_spirv_tools)
    set(kernels "${STEPS_ROOT}/kernels/17_program_binaries")
    steps_compile_spirv(from_c.spv "${kernels}/01_fibonacci.cl" CL1.2)
    steps_compile_spirv(from_cpp.spv "${kernels}/02_fibonacci.clcpp" clc++)
    steps_embed_kernels(17_program_binaries BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}"
        FILES from_c.spv from_cpp.spv)
    set_property(SOURCE demo.cpp PROPERTY COMPILE_DEFINITIONS STEPS_HAS_SPIRV_MODULES)
endif()
