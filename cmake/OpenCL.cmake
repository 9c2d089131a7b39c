# Defines steps::opencl: the C headers, the C++ bindings and the loader. Khronos's own CMake
# packages are used where they are installed, and the system's files otherwise.
if(TARGET steps::opencl)
    return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Require.cmake")

find_package(OpenCLHeaders CONFIG QUIET)
if(OpenCLHeaders_FOUND)
    find_package(OpenCLICDLoader CONFIG QUIET)
endif()

if(OpenCLICDLoader_FOUND)
    message(STATUS "OpenCL loader: Khronos's OpenCL-ICD-Loader (${OpenCLICDLoader_DIR})")
else()
    steps_require(OpenCL APT ocl-icd-opencl-dev BREW opencl-icd-loader VCPKG opencl)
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

find_path(STEPS_OPENCL_HPP_DIR CL/opencl.hpp HINTS "${OpenCL_INCLUDE_DIR}")
if(NOT STEPS_OPENCL_HPP_DIR)
    steps_missing(CL/opencl.hpp APT opencl-clhpp-headers BREW opencl-clhpp-headers VCPKG opencl)
endif()
target_include_directories(steps::opencl INTERFACE "${STEPS_OPENCL_HPP_DIR}")
