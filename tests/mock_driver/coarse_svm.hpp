// On a CPU, shared virtual memory works even if it is never mapped. This holds a program to the
// rules of a device that keeps a copy of its own. It takes it that kernels only read that memory.
#pragma once

/// Devices claim only the coarse grain. A launch or a map fails with CL_INVALID_OPERATION if the
/// host has written without a map, and a launch also if the memory is still mapped.
void enforce_coarse_svm();
