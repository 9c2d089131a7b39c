/// @file
/// Measuring time. Event times need a queue made with `CL_QUEUE_PROFILING_ENABLE`.
#pragma once

#include <functional>
#include <vector>

#include <steps/opencl.hpp>

namespace steps {

/// Waits for a command, and returns the milliseconds that the device spent on it.
double event_ms(const cl::Event& event);

/// Waits for `last`, and returns the milliseconds from the start of `first` to the end of `last`.
double event_ms(const cl::Event& first, const cl::Event& last);

/// The milliseconds that `work` takes by the wall clock. If it enqueues, it must also wait.
double wall_ms(const std::function<void()>& work);

/// The middle one of `values`, which must not be empty.
double median(std::vector<double> values);

/// Calls `measure` once to warm up, then `runs` times, and returns the median of its results.
double median_ms(const std::function<double()>& measure, int runs = 5);

}  // namespace steps
