#include "roofs.hpp"

#include <cmath>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/timing.hpp>

#include "matrix_multiply.hpp"
#include "on_cpu.hpp"
#include "reference.hpp"

namespace timing {
namespace {

double median_event_ms(const std::function<cl::Event()>& enqueue) {
    return steps::median_ms([&] { return steps::event_ms(enqueue()); });
}

}  // namespace

Measurement measure_copy(Lab& lab, const std::vector<float>& values) {
    const std::size_t bytes = steps::size_in_bytes(values);
    const cl::Buffer from = lab.upload(values);
    const cl::Buffer by_driver = lab.output(values.size());
    const cl::Buffer by_kernel = lab.output(values.size());

    // Some CPU drivers copy on one core, where a kernel uses them all.
    const double driver_ms = median_event_ms([&] {
        cl::Event done;
        lab.queue.enqueueCopyBuffer(from, by_driver, 0, 0, bytes, nullptr, &done);
        return done;
    });
    const double kernel_ms = median_event_ms(
        [&] { return lab.kernels.copy4(lab.queue, by_driver, by_kernel, values.size()); });
    return {.name = "copy",
            .bytes = 2 * static_cast<double>(bytes),
            .ms = std::min(driver_ms, kernel_ms),
            .check = steps::compare(lab.download(by_kernel, values.size()), values)};
}

Measurement measure_peak(Lab& lab, const std::vector<float>& values) {
    constexpr std::size_t repeats = 2048;
    const std::size_t enough = std::size_t{lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()}
                               << 18U;
    const std::size_t count = steps::round_up(std::min(values.size(), enough), block);
    std::vector<float> start(count);
    std::copy_n(values.begin(), std::min(values.size(), count), start.begin());

    const cl::Buffer in = lab.upload(start);
    const cl::Buffer out = lab.output(count);
    const double ms = median_event_ms(
        [&] { return lab.kernels.multiply_add(lab.queue, in, out, count, repeats); });
    return {.name = "multiply-add",
            .bytes = 2 * static_cast<double>(steps::size_in_bytes(start)),
            .operations = 2 * static_cast<double>(count * repeats),
            .ms = ms,
            .check = steps::compare(lab.download(out, count), multiply_add_on_cpu(start, repeats))};
}

Measurement measure_add(Lab& lab, const std::string& name, decltype(&Kernels::add) add,
                        const std::vector<float>& a, const std::vector<float>& b) {
    const cl::Buffer a_buffer = lab.upload(a);
    const cl::Buffer b_buffer = lab.upload(b);
    const cl::Buffer sum = lab.output(a.size());
    const double ms = median_event_ms(
        [&] { return (lab.kernels.*add)(lab.queue, a_buffer, b_buffer, sum, a.size()); });

    std::vector<float> expected(a.size());
    add_on_cpu(a, b, expected);
    return {.name = name,
            .bytes = 3 * static_cast<double>(steps::size_in_bytes(a)),
            .operations = static_cast<double>(a.size()),
            .ms = ms,
            .check = steps::compare(lab.download(sum, a.size()), expected)};
}

Measurement measure_product(Lab& lab, std::size_t count, steps::Random& random) {
    using namespace matrix_multiply;
    const std::size_t n = std::min<std::size_t>(static_cast<std::size_t>(std::sqrt(count)),
                                                steps::is_gpu(lab.device) ? 2048 : 256);
    const Matrix a{n, n, random.integers<cl_int>(n * n, -9, 9)};
    const Matrix b{n, n, random.integers<cl_int>(n * n, -9, 9)};
    Product product;
    const auto measure = [&] {
        product = multiply(lab.device, Method::tiled, a, b, lab.kernel_dir);
        return product.kernel_ms;
    };
    const double ms = steps::median_ms(measure, 3);
    return {.name = fmt::format("matrix multiply, {0} x {0}", n),
            .bytes = 3 * static_cast<double>(steps::size_in_bytes(a.values)),
            .operations = 2 * std::pow(n, 3),
            .ms = ms,
            .check = check_product(a, b, product.c)};
}

Race race_add(Lab& lab, const std::vector<float>& a, const std::vector<float>& b) {
    const cl::Buffer a_buffer = lab.upload(a);
    const cl::Buffer b_buffer = lab.upload(b);
    const cl::Buffer sum = lab.output(a.size());
    std::vector<float> on_cpu(a.size());
    std::vector<float> on_device = steps::poisoned<float>(a.size());

    const auto launch = [&] {
        return lab.kernels.add4(lab.queue, a_buffer, b_buffer, sum, a.size());
    };
    const auto round_trip = [&] {
        lab.write(a_buffer, a);
        lab.write(b_buffer, b);
        launch();
        lab.read(sum, on_device);
    };
    return {.loop_ms = median_wall_ms([&] { add_on_cpu(a, b, on_cpu); }),
            .kernel_ms = median_wall_ms([&] { launch().wait(); }),
            .round_trip_ms = median_wall_ms(round_trip),
            .check = steps::compare(on_device, on_cpu)};
}

}  // namespace timing
