// A loader can be older than the drivers behind it.
#pragma once

namespace steps {

/// False if the loader lacks the OpenCL function `name`, so that a call would end the process.
/// Wine's has only those of OpenCL 1.2, whatever its devices report. On other systems a program
/// whose loader lacks a function does not link.
bool loader_has(const char* name);

}  // namespace steps
