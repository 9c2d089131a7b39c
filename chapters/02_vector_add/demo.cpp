#include "demo.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <steps/progress.hpp>
#include <steps/random.hpp>

namespace vector_add {

steps::Check worked_example(cl_device_id device, const Source& source) {
    const Vector a(2048, 2);
    const Vector b(2048, 3);
    const Vector sum = add(device, source, a, b);
    fmt::print("\n");
    for (const std::size_t i : {0, 1, 2047}) {
        fmt::print("sum[{:>4}] = {} + {} = {}\n", i, a[i], b[i], sum[i]);
    }
    return steps::compare(sum, Vector(2048, 5));
}

// [begin verify]
steps::Check check_random(cl_device_id device, const Source& source, std::size_t size,
                          std::uint32_t seed) {
    const steps::Progress progress{"Adding"};
    steps::Random random{seed};
    const Vector a = random.integers<cl_uint>(size, 0, 1'000'000'000);
    const Vector b = random.integers<cl_uint>(size, 0, 1'000'000'000);

    Vector expected(size);
    std::transform(a.begin(), a.end(), b.begin(), expected.begin(), std::plus{});
    return steps::compare(add(device, source, a, b), expected);
}
// [end verify]

}  // namespace vector_add
