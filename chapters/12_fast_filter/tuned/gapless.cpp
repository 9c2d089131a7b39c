#include "gapless.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <map>

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/fast_filter.hpp>

#include "embedded_kernels.hpp"
#include "internal/arrays.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"

namespace fast_filter::tuned {
namespace {

/// A kernel, by its name.
enum class Method {
    packed,            ///< Rung 5: the box filter, if the width is a multiple of 16.
    gapless_box,       ///< The box filter, for a GPU.
    gapless_weighted,  ///< Any filter, for a GPU.
    gapless_bands,     ///< The box filter, for a CPU.
    gapless_runs       ///< Any filter, for a CPU. Only this one also suits a big-endian device.
};

const char* name_of(Method method) {
    constexpr std::array names{"packed", "gapless_box", "gapless_weighted", "gapless_bands",
                               "gapless_runs"};
    return names[static_cast<std::size_t>(method)];
}

constexpr std::size_t band_rows = 4;  // ROWS in rung 5 and in gapless_bands.
constexpr cl_uint cpu_span = 32768;   // The pixels that one work-item computes on a CPU.

bool is_box(const Filter& filter) {
    const Filter& box = image_filter::filter_named("box");
    return filter.weights == box.weights && filter.divisor == box.divisor;
}

cl::Program build(const steps::Lab& lab, Method method) {
    switch (method) {
        case Method::packed:
            return lab.build({kernels::packed}, "-D ROWS=4");
        case Method::gapless_bands:
            return lab.build({kernels::gapless_bands});
        case Method::gapless_runs:
            return lab.build({kernels::gapless_runs});
        default:
            return lab.build({kernels::gapless_strips});
    }
}

/// What a lab keeps between calls. Each kernel is made at its first use.
struct Kernels {
    struct Built {
        cl::Kernel kernel;
        std::size_t group;  ///< The largest work-group that is used with it.
    };

    explicit Kernels(const steps::Lab& lab)
        : is_gpu{steps::is_gpu(lab.device)},
          is_little_endian{lab.device.getInfo<CL_DEVICE_ENDIAN_LITTLE>() == CL_TRUE} {}

    Built& get(const steps::Lab& lab, Method method) {
        if (!built.contains(method)) {
            const cl::Kernel kernel{build(lab, method), name_of(method)};
            built.emplace(method, Built{kernel, steps::group_size(kernel, lab.device, 128)});
        }
        return built.at(method);
    }

    bool is_gpu;
    bool is_little_endian;
    std::map<Method, Built> built;
};

// [begin choose]
Method choose(const Kernels& device, const Filter& filter, std::size_t width, std::size_t height) {
    if (!device.is_little_endian) {
        return Method::gapless_runs;
    }
    if (!device.is_gpu) {
        // The bands need room for a run and its two neighbours, and for four rows.
        const bool suits_bands = is_box(filter) && width >= 66 && height >= band_rows;
        return suits_bands ? Method::gapless_bands : Method::gapless_runs;
    }
    if (!is_box(filter)) {
        return Method::gapless_weighted;
    }
    // A work-group of rung 5 covers 2,048 columns, so a narrow picture would leave most of it idle.
    return width % 16 == 0 && width >= 1024 ? Method::packed : Method::gapless_box;
}
// [end choose]

/// The nine weights and the divisor, in the first ten components.
cl_short16 as_vector(const Filter& filter) {
    cl_short16 numbers{};
    for (std::size_t i = 0; i < filter.weights.size(); ++i) {
        numbers.s[i] = static_cast<cl_short>(filter.weights[i]);
    }
    numbers.s[9] = static_cast<cl_short>(filter.divisor);
    return numbers;
}

/// One call's arguments.
struct Job {
    const Filter& filter;
    const cl::Buffer& input;
    const cl::Buffer& output;
    std::size_t width;
    std::size_t height;
};

cl::Event launch_packed(const cl::CommandQueue& queue, cl::Kernel& kernel, const Job& job,
                        std::size_t group) {
    const cl::NDRange range{steps::round_up(job.width / 16, group),
                            steps::divide_up(job.height, band_rows)};
    const auto width = static_cast<cl_int>(job.width);  // Also the pitch.
    return steps::launch(queue, kernel, range, {group, 1}, job.input, job.output, width,
                         static_cast<cl_int>(job.height), width);
}

cl::Event launch_bands(const cl::CommandQueue& queue, cl::Kernel& kernel, const Job& job) {
    const std::size_t bands = steps::divide_up(cpu_span, job.width * band_rows);
    return steps::launch(queue, kernel, {steps::divide_up(job.height, bands * band_rows)}, {1},
                         job.input, job.output, static_cast<cl_int>(job.width),
                         static_cast<cl_int>(job.height), static_cast<cl_int>(bands));
}

cl::Event launch_runs(const cl::CommandQueue& queue, cl::Kernel& kernel, const Job& job) {
    const auto divisor = static_cast<cl_uint>(job.filter.divisor);
    const auto shift = static_cast<cl_short>(std::bit_width(divisor - 1));
    cl_short16 filter = as_vector(job.filter);
    filter.s[10] = shift;
    cl_ushort16 multiplier{};
    std::fill(std::begin(multiplier.s), std::end(multiplier.s),
              static_cast<cl_ushort>(steps::divide_up(std::size_t{32768} << shift, divisor)));

    const std::size_t count = job.width * job.height;
    return steps::launch(queue, kernel, {steps::divide_up(count, cpu_span)}, {1}, job.input,
                         job.output, static_cast<cl_uint>(job.width), static_cast<cl_uint>(count),
                         cpu_span, filter, multiplier);
}

cl::Event launch_strips(const cl::CommandQueue& queue, cl::Kernel& kernel, const Job& job,
                        Method method, std::size_t group) {
    const std::size_t count = job.width * job.height;
    const cl::NDRange range{steps::round_up(steps::divide_up(count, 16), group)};
    const auto with = [&](const auto&... filter) {
        return steps::launch(queue, kernel, range, {group}, job.input, job.output,
                             static_cast<cl_uint>(job.width), static_cast<cl_uint>(count),
                             filter...);
    };
    const auto reciprocal = static_cast<cl_uint>(steps::divide_up(1 << 24, job.filter.divisor));
    return method == Method::gapless_box ? with() : with(as_vector(job.filter), reciprocal);
}

cl::Event launch(const steps::Lab& lab, Kernels& kept, Method method, const Job& job) {
    auto& [kernel, group] = kept.get(lab, method);
    switch (method) {
        case Method::packed:
            return launch_packed(lab.queue, kernel, job, group);
        case Method::gapless_bands:
            return launch_bands(lab.queue, kernel, job);
        case Method::gapless_runs:
            return launch_runs(lab.queue, kernel, job);
        default:
            return launch_strips(lab.queue, kernel, job, method, group);
    }
}

void check_and_launch(const steps::Lab& lab, const Job& job) {
    if (job.width == 0 || job.height == 0) {
        return;
    }
    const std::size_t count = steps::element_count(job.height, job.width);
    steps::require_array(lab, job.input, count, 1, "input");
    steps::require_array(lab, job.output, count, 1, "output");
    steps::require_apart(job.input, job.output, "input", "output");
    const steps::Untimed untimed;
    steps::Scratch scratch{lab};
    auto& kept = scratch.kept<Kernels>();
    launch(lab, kept, choose(kept, job.filter, job.width, job.height), job);
}

/// The methods that are right for `filter` on `device` at every size.
std::vector<Method> methods_for(const cl::Device& device, const Filter& filter) {
    if (device.getInfo<CL_DEVICE_ENDIAN_LITTLE>() != CL_TRUE) {
        return {Method::gapless_runs};
    }
    if (!is_box(filter)) {
        return {Method::gapless_weighted, Method::gapless_runs};
    }
    return {Method::gapless_weighted, Method::gapless_box, Method::gapless_runs,
            Method::gapless_bands};
}

}  // namespace

std::vector<Rung> kernels_for(const cl::Device& device, const Filter& filter) {
    std::vector<Rung> rungs;
    for (const Method method : methods_for(device, filter)) {
        const auto run = [=](const steps::Lab& lab, const Plane& input, const Plane& output) {
            require_pair(input, output);
            steps::Scratch scratch{lab};
            return launch(lab, scratch.kept<Kernels>(), method,
                          {filter, input.buffer, output.buffer, input.width, input.height});
        };
        rungs.push_back({name_of(method), run});
    }
    return rungs;
}

Plane make_gapless_plane(const steps::Lab& lab, std::size_t width, std::size_t height,
                         std::string_view name) {
    return {lab.output<cl_uchar>(steps::element_count(height, width), name), width, height, width};
}

}  // namespace fast_filter::tuned

void steps::box_filter(const Lab& lab, const cl::Buffer& input, const cl::Buffer& output,
                       std::size_t width, std::size_t height) {
    const image_filter::Filter& box = image_filter::filter_named("box");
    fast_filter::tuned::check_and_launch(lab, {box, input, output, width, height});
}

void steps::weighted_filter(const Lab& lab, const cl::Buffer& input, const cl::Buffer& output,
                            std::size_t width, std::size_t height,
                            const std::array<cl_int, 9>& weights, cl_int divisor) {
    std::int64_t magnitude = 0;
    for (const std::int64_t weight : weights) {
        magnitude += std::abs(weight);
    }
    if (magnitude > 128 || divisor < 1 || divisor > 255) {
        throw InputError{
            "the weights' magnitudes must add up to 128 or less, and the divisor must be from 1 to "
            "255"};
    }
    const image_filter::Filter filter{"weighted", weights, divisor};
    fast_filter::tuned::check_and_launch(lab, {filter, input, output, width, height});
}
