# Defines steps::opencl: the C headers, the C++ bindings and the loader. Khronos's own CMake
# packages are used where they are installed, and the system's files otherwise.
if(TARGET steps::opencl)
    return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Require.cmake")

# Homebrew keeps these two out of the usual folders, because macOS has an OpenCL of its own. Its
# loader is left out on purpose: that one does not find Apple's devices.
set(steps_homebrew_prefixes "")
if(APPLE)
    execute_process(COMMAND brew --prefix opencl-headers opencl-clhpp-headers
        OUTPUT_VARIABLE steps_homebrew_prefixes OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    string(REPLACE "\n" ";" steps_homebrew_prefixes "${steps_homebrew_prefixes}")
endif()

find_package(OpenCLHeaders CONFIG QUIET HINTS ${steps_homebrew_prefixes})
if(OpenCLHeaders_FOUND)
    find_package(OpenCLICDLoader CONFIG QUIET)
endif()

if(OpenCLICDLoader_FOUND)
    message(STATUS "OpenCL loader: Khronos's OpenCL-ICD-Loader (${OpenCLICDLoader_DIR})")
else()
    steps_require(OpenCL APT ocl-icd-opencl-dev BREW opencl-headers VCPKG opencl)
    message(STATUS "OpenCL loader: the system's (${OpenCL_LIBRARY})")
endif()

add_library(steps::opencl INTERFACE IMPORTED GLOBAL)
target_link_libraries(steps::opencl INTERFACE OpenCL::OpenCL)

if(OpenCLHeaders_FOUND)
    message(STATUS "OpenCL headers: Khronos's OpenCL-Headers (${OpenCLHeaders_DIR})")
    target_link_libraries(steps::opencl INTERFACE OpenCL::Headers)
else()
    message(STATUS "OpenCL headers: the system's (${OpenCL_INCLUDE_DIR})")
endif()

find_path(STEPS_OPENCL_HPP_DIR CL/opencl.hpp
    HINTS ${steps_homebrew_prefixes} "${OpenCL_INCLUDE_DIR}" PATH_SUFFIXES include)
if(NOT STEPS_OPENCL_HPP_DIR)
    steps_missing(CL/opencl.hpp APT opencl-clhpp-headers BREW opencl-clhpp-headers VCPKG opencl)
endif()
target_include_directories(steps::opencl INTERFACE "${STEPS_OPENCL_HPP_DIR}")
