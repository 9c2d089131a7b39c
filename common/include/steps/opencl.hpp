/// @file
/// Khronos's C++ bindings, set up the same way for every source file. Include this, never
/// `<CL/opencl.hpp>` itself: two files that disagree on these settings disagree on the classes.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
/// The newest API that the code may call: 300 for OpenCL 3.0, or 120 for 1.2 alone.
#define CL_TARGET_OPENCL_VERSION 300
#endif

/// The bindings follow the C headers.
#define CL_HPP_TARGET_OPENCL_VERSION CL_TARGET_OPENCL_VERSION

/// Lets the bindings fall back to older calls on an older platform. The course needs 1.2, but the
/// bindings of February 2023 do not compile with 120 here.
#define CL_HPP_MINIMUM_OPENCL_VERSION 110

/// A failing call throws `cl::Error`, so no failure can be ignored.
#define CL_HPP_ENABLE_EXCEPTIONS

#include <CL/opencl.hpp>
