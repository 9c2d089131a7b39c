// Makes one OpenCL call fail. Calls are told apart by where they are made from, so that a call in
// a loop counts once.
//
//   MOCK_CALLS=FILE   lists the calls in FILE, in order: one function name on each line
//   MOCK_FAIL=N       the call on line N returns CL_OUT_OF_HOST_MEMORY
//
// Releases are left alone: a destructor has nobody to tell, and the result is not affected.
#pragma once

#include <CL/cl_icd.h>

/// Wraps the functions of `table` that the course calls.
void inject_failure(cl_icd_dispatch& table);
