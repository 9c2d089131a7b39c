/// @file
/// Measuring time. Event times need a queue made with `CL_QUEUE_PROFILING_ENABLE`.
#pragma once

#include <functional>
#include <vector>

#include <steps/opencl.hpp>

namespace steps {

class Lab;

/// Waits for a command, and returns the milliseconds that the device spent on it.
double event_ms(const cl::Event& event);

/// Waits for `last`, and returns the milliseconds from the start of `first` to the end of `last`.
double event_ms(const cl::Event& first, const cl::Event& last);

/// The same from the first of `events` to the last. Throws std::out_of_range if there is none.
double event_ms(const std::vector<cl::Event>& events);

/// Holds the event clock of a Lab's device against the wall clock, which takes a few milliseconds.
/// Apple Silicon is reported to count in ticks of 125/3 ns where OpenCL asks for nanoseconds. If
/// this device does, returns true, and every later event_ms() in this process allows for it.
bool calibrate_event_clock(const Lab& lab);

/// The milliseconds that `work` takes by the wall clock. If it enqueues, it must also wait.
double wall_ms(const std::function<void()>& work);

/// The middle one of `values`. Throws std::out_of_range if there is none.
double median(std::vector<double> values);

/// Calls `measure` once to warm up, then `runs` times, and returns the median of its results.
/// Throws std::out_of_range if `runs` is 0.
double median_ms(const std::function<double()>& measure, int runs = 5);

/// How the chapters time everything. Like median_ms(), but it chooses the number of runs: nine, or
/// fewer once they have taken 200 ms together.
double typical_ms(const std::function<double()>& measure);

}  // namespace steps
