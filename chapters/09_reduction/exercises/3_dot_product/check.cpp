#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto dot_product = trials.function<cl_int(const cl::Device&, const Ints&, const Ints&)>();
    for (const std::size_t count : {std::size_t{37}, std::size_t{1}, trials.large(4099)}) {
        // Where they are large, the numbers have both signs, so that the whole sum fits an int.
        const Ints a = trials.numbers<cl_int>(count, count > 65'536 ? -9 : 1);
        const Ints b = trials.random.integers<cl_int>(count, 1, 9);
        const Calls calls = trials.expect(
            label(count), [&] { return Ints{dot_product(trials.device, a, b)}; },
            product(a, b, count));
        HostTrials::require(
            count < 1000 || calls.bytes_read <= steps::size_in_bytes(a) / 2,
            fmt::format(
                "The sum is right, but the host read {} bytes for {}. Add up more on the device.",
                calls.bytes_read, label(count)));
    }
    trials.require_shared_work(4099);
    trials.require_target({.global = 8 * 4099, .method = Method::barrier});
}
