#include <steps/timing.hpp>

#include <algorithm>
#include <chrono>
#include <utility>

namespace steps {

double event_ms(const cl::Event& event) {
    return event_ms(event, event);
}

double event_ms(const cl::Event& first, const cl::Event& last) {
    last.wait();
    const cl_ulong start_ns = first.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end_ns = last.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    return static_cast<double>(end_ns - start_ns) / 1e6;
}

double wall_ms(const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::milli>{Clock::now() - start}.count();
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

double median_ms(const std::function<double()>& measure, int runs) {
    measure();  // The first run pays for compiling, page faults and a cold cache.
    std::vector<double> times(static_cast<std::size_t>(runs));
    std::generate(times.begin(), times.end(), measure);
    return median(std::move(times));
}

}  // namespace steps
