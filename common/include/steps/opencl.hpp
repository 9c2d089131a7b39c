/// @file
/// Khronos's C++ bindings, set up the same way for every source file. Include this, never
/// `<CL/opencl.hpp>` itself: two files that disagree on these settings disagree on the classes.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
/// The newest C API that the code may call: 300 for OpenCL 3.0, or 120 for 1.2 alone.
#define CL_TARGET_OPENCL_VERSION 300
#endif

/// The bindings make OpenCL 1.2 calls only, which every device knows. Given a range of versions,
/// they would ask the driver for its own, and crash if that query failed. The few newer calls in
/// the course go through the C API, behind a feature test.
#define CL_HPP_TARGET_OPENCL_VERSION 120

/// The oldest version that the course runs on.
#define CL_HPP_MINIMUM_OPENCL_VERSION 120

/// A failing call throws `cl::Error`, so no failure can be ignored.
#define CL_HPP_ENABLE_EXCEPTIONS

#include <CL/opencl.hpp>
