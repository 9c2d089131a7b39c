#include "roofs.hpp"

#include <cmath>

#include <steps/random.hpp>

#include "04_matrix_multiply/reference.hpp"
#include "on_cpu.hpp"

namespace timing {

Measurement measure_copy(const steps::Lab& lab, const std::vector<float>& values) {
    Kernels kernels{lab};
    const std::size_t bytes = steps::size_in_bytes(values);
    const Buffer from = lab.upload(values, "from");
    const Buffer by_driver = lab.output<float>(values.size(), "from");
    const Buffer by_kernel = lab.output<float>(values.size(), "to");

    // Some CPU drivers copy on one core, where a kernel uses them all.
    const double driver_ms = steps::typical_ms([&] {
        cl::Event done;
        lab.queue.enqueueCopyBuffer(from, by_driver, 0, 0, bytes, nullptr, &done);
        return steps::event_ms(done);
    });
    const double kernel_ms = steps::typical_ms(
        [&] { return steps::event_ms(kernels.copy4(by_driver, by_kernel, values.size())); });
    return {.bytes = 2 * static_cast<double>(bytes),
            .ms = std::min(driver_ms, kernel_ms),
            .check = steps::compare(lab.download<float>(by_kernel), values)};
}

Measurement measure_rotation(const steps::Lab& lab, std::vector<float> values) {
    values.resize(steps::round_up(values.size(), 4));
    Kernels kernels{lab};
    const Buffer a = lab.upload(values, "a");
    const Buffer b = lab.output<float>(values.size(), "b");
    const Buffer c = lab.output<float>(values.size(), "c");
    const std::vector<float> poison = steps::poisoned<float>(values.size());
    const auto once = [&] { return steps::event_ms(kernels.rotate4(a, b, c, values.size())); };
    for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, c}, std::pair{c, a}}) {
        once();
        const steps::Check arrived = steps::compare(lab.download<float>(to), values);
        const steps::Check left = steps::compare(lab.download<float>(from), poison);
        if (!arrived.passed || !left.passed) {
            return {.check = arrived.passed ? left : arrived};
        }
    }
    return {.bytes = 6 * static_cast<double>(steps::size_in_bytes(values)),
            .ms = steps::typical_ms(once),
            .check = {.passed = true}};
}

Measurement measure_search(const steps::Lab& lab, std::vector<float> values) {
    values.resize(steps::round_up(values.size(), 4));
    Kernels kernels{lab};
    const Buffer a = lab.upload(values, "a");
    const Buffer b = lab.upload(values, "b");
    values.back() = -3 * values.back() - 1;
    const Buffer c = lab.upload(values, "c");
    const Buffer place = lab.output<cl_uint>(1, "place");
    const auto once = [&] {
        return steps::event_ms(kernels.search4(a, b, c, values.size(), place));
    };
    return {.bytes = 3 * static_cast<double>(steps::size_in_bytes(values)),
            .ms = steps::typical_ms(once),
            .check = steps::compare(lab.download<cl_uint>(place),
                                    {static_cast<cl_uint>(values.size() / 4 - 1)})};
}

Measurement measure_peak(const steps::Lab& lab, const std::vector<float>& values) {
    constexpr std::size_t repeats = 2048;
    const std::size_t units = lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const std::size_t count = steps::round_up(std::min(values.size(), units << 18U), block);
    std::vector<float> start(count);
    std::copy_n(values.begin(), std::min(values.size(), count), start.begin());

    Kernels kernels{lab};
    const Buffer in = lab.upload(start, "in");
    const Buffer out = lab.output<float>(count, "out");
    const auto once = [&] {
        return steps::event_ms(kernels.multiply_add(in, out, count, repeats));
    };
    return {.bytes = 2 * static_cast<double>(steps::size_in_bytes(start)),
            .operations = 2 * static_cast<double>(count * repeats),
            .ms = steps::typical_ms(once),
            .check = steps::compare(lab.download<float>(out), multiply_add_on_cpu(start, repeats))};
}

Measurement measure_add(const steps::Lab& lab, Element element, const std::vector<float>& a,
                        const std::vector<float>& b) {
    std::vector<float> expected(a.size());
    add_on_cpu(a, b, expected);

    Kernels kernels{lab};
    const Buffer a_buffer = lab.upload(a, "a");
    const Buffer b_buffer = lab.upload(b, "b");
    const Buffer sum = lab.output<float>(a.size(), "sum");
    const auto once = [&] {
        return steps::event_ms(element == Element::float4
                                   ? kernels.add4(a_buffer, b_buffer, sum, a.size())
                                   : kernels.add(a_buffer, b_buffer, sum, a.size()));
    };
    return {.bytes = 3 * static_cast<double>(steps::size_in_bytes(a)),
            .operations = static_cast<double>(a.size()),
            .ms = steps::typical_ms(once),
            .check = steps::compare(lab.download<float>(sum), expected)};
}

Measurement measure_product(const steps::Lab& lab, std::size_t n, std::uint32_t seed) {
    using namespace matrix_multiply;
    steps::Random random{seed};
    const Matrix a{n, n, random.integers<cl_int>(n * n, -9, 9)};
    const Matrix b{n, n, random.integers<cl_int>(n * n, -9, 9)};
    Product product;
    const double ms = steps::typical_ms([&] {
        product = multiply(lab, Method::tiled, a, b);
        return product.kernel_ms;
    });
    return {.bytes = 3 * static_cast<double>(steps::size_in_bytes(a.values)),
            .operations = 2 * std::pow(n, 3),
            .ms = ms,
            .check = check_product(a, b, product.c)};
}

Race race_add(const steps::Lab& lab, const std::vector<float>& a, const std::vector<float>& b) {
    Kernels kernels{lab};
    const Buffer a_buffer = lab.upload(a, "a");
    const Buffer b_buffer = lab.upload(b, "b");
    const Buffer sum = lab.output<float>(a.size(), "sum");
    std::vector<float> on_cpu(a.size());
    std::vector<float> on_device = steps::poisoned<float>(a.size());

    const std::size_t bytes = steps::size_in_bytes(a);
    const auto launch = [&] { return kernels.add4(a_buffer, b_buffer, sum, a.size()); };
    const auto round_trip = [&] {
        lab.queue.enqueueWriteBuffer(a_buffer, CL_TRUE, 0, bytes, a.data());
        lab.queue.enqueueWriteBuffer(b_buffer, CL_TRUE, 0, bytes, b.data());
        launch();
        lab.queue.enqueueReadBuffer(sum, CL_TRUE, 0, bytes, on_device.data());
    };
    return {.loop_ms = typical_wall_ms([&] { add_on_cpu(a, b, on_cpu); }),
            .kernel_ms = typical_wall_ms([&] { launch().wait(); }),
            .round_trip_ms = typical_wall_ms(round_trip),
            .check = steps::compare(on_device, on_cpu)};
}

}  // namespace timing
