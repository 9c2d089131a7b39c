#include "testbed.hpp"

#include <steps/poison.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>

namespace fast_matmul {

Testbed::Testbed(const cl::Device& device, const Sizes& sizes, std::uint32_t seed)
    : sizes_{sizes},
      whole_{sizes, Values::whole, seed},
      fractions_{sizes, Values::fractions, seed},
      device_{device},
      context_{device},
      queue_{context_, device, CL_QUEUE_PROFILING_ENABLE},
      a_{context_, CL_MEM_READ_ONLY, sizes.m * sizes.k * sizeof(float)},
      b_{context_, CL_MEM_READ_ONLY, sizes.k * sizes.n * sizeof(float)},
      c_{context_, CL_MEM_WRITE_ONLY, sizes.m * sizes.n * sizeof(float)} {}

std::vector<float> Testbed::multiply(Multiplier& multiplier, const std::vector<float>& a,
                                     const std::vector<float>& b) {
    queue_.enqueueWriteBuffer(a_, CL_TRUE, 0, steps::size_in_bytes(a), a.data());
    queue_.enqueueWriteBuffer(b_, CL_TRUE, 0, steps::size_in_bytes(b), b.data());
    steps::poison(queue_, c_);
    last_ms_ = time_once(multiplier);
    std::vector<float> c = steps::poisoned<float>(sizes_.m * sizes_.n);
    queue_.enqueueReadBuffer(c_, CL_TRUE, 0, steps::size_in_bytes(c), c.data());
    return c;
}

Result Testbed::run(Multiplier& multiplier) {
    for (const Problem* problem : {&whole_, &fractions_}) {
        const steps::Check check = problem->check(multiply(multiplier, problem->a(), problem->b()));
        if (!check.passed) {
            return {check};
        }
    }

    // The first check was the warm-up. A slow kernel's second run is measurement enough.
    std::vector<double> times{last_ms_};
    for (double total = last_ms_; total < 50 && times.size() < 15; total += times.back()) {
        times.push_back(time_once(multiplier));
    }
    return {{true, "exact on whole numbers, close on fractions"}, steps::median(times)};
}

double Testbed::time_once(Multiplier& multiplier) {
    const std::vector<cl::Event> events = multiplier.enqueue(a_, b_, c_);
    return steps::event_ms(events.front(), events.back());
}

}  // namespace fast_matmul
