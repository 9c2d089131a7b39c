include("${STEPS_ROOT}/cmake/OpenCL.cmake")
steps_require(fmt APT libfmt-dev BREW fmt VCPKG fmt)
steps_require(CLI11 APT libcli11-dev BREW cli11 VCPKG cli11)
find_package(Threads REQUIRED)

if(APPLE)
    set(newest_version 120)
else()
    set(newest_version 300)
endif()
set(STEPS_OPENCL_VERSION ${newest_version} CACHE STRING "Newest OpenCL API to use: 120 or 300")

add_library(steps_common STATIC
    src/arrays.cpp
    src/build_log.cpp
    src/cli.cpp
    src/device.cpp
    src/error.cpp
    src/error_codes.cpp
    src/features.cpp
    src/hidden_inputs.cpp
    src/kernel_cache.cpp
    src/kernel_dir.cpp
    src/lab.cpp
    src/program.cpp
    src/progress.cpp
    src/replace_file.cpp
    src/scratch.cpp
    src/signals.cpp
    src/sizes.cpp
    src/system.cpp
    src/timing.cpp
    src/verify.cpp)
add_library(steps::common ALIAS steps_common)
set_target_properties(steps_common PROPERTIES EXPORT_NAME common POSITION_INDEPENDENT_CODE ON)

target_compile_features(steps_common PUBLIC cxx_std_20)
target_compile_definitions(steps_common PUBLIC CL_TARGET_OPENCL_VERSION=${STEPS_OPENCL_VERSION})
target_include_directories(steps_common PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(steps_common
    PUBLIC steps::opencl fmt::fmt
    PRIVATE Threads::Threads $<BUILD_INTERFACE:CLI11::CLI11>)
