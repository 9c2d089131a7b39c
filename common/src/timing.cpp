#include <steps/timing.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>
#include <utility>

#include <steps/lab.hpp>

namespace steps {
namespace {

std::atomic<double> ms_per_tick = 1e-6;

}  // namespace

double event_ms(const cl::Event& event) {
    return event_ms(event, event);
}

double event_ms(const cl::Event& first, const cl::Event& last) {
    last.wait();
    const cl_ulong start_ns = first.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end_ns = last.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    return static_cast<double>(end_ns - start_ns) * ms_per_tick;
}

double event_ms(const std::vector<cl::Event>& events) {
    return event_ms(events.at(0), events.back());
}

bool calibrate_event_clock(const Lab& lab) {
    const cl::Buffer buffer{lab.context, CL_MEM_READ_WRITE, sizeof(cl_uint)};
    std::vector<cl::Event> fills(2);
    ms_per_tick = 1e-6;
    for (std::chrono::milliseconds pause{2};; pause *= 2) {
        double pause_ms = 0;
        const double whole_ms = wall_ms([&] {
            for (cl::Event& fill : fills) {
                pause_ms = wall_ms([&] { std::this_thread::sleep_for(pause); });
                lab.queue.enqueueFillBuffer(buffer, cl_uint{0}, 0, sizeof(cl_uint), nullptr, &fill);
                fill.wait();
            }
        });
        // However busy the machine is, the true time is between the second pause and the whole.
        const auto is_possible = [&](double ms) { return ms > pause_ms / 2 && ms < whole_ms * 2; };
        const double reported_ms = event_ms(fills);
        const bool counts_ticks = is_possible(reported_ms * 125 / 3);
        // After a long delay both units are possible, and only a longer pause tells them apart.
        if (!counts_ticks || !is_possible(reported_ms)) {
            ms_per_tick = counts_ticks ? 1e-6 * 125 / 3 : 1e-6;
            return counts_ticks;
        }
    }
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

// [begin typical]
double typical_ms(const std::function<double()>& measure) {
    measure();  // The warm-up, which does not count.
    std::vector<double> times;
    while (times.size() < 9 && std::accumulate(times.begin(), times.end(), 0.0) < 200) {
        times.push_back(measure());
    }
    return median(std::move(times));
}
// [end typical]

}  // namespace steps
