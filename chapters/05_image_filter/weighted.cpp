#include "weighted.hpp"

#include <algorithm>

#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>

#include "embedded_kernels.hpp"

namespace image_filter {

// [begin weights]
cl::Buffer weight_buffer(const cl::Context& context, Filter filter) {
    return {context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof filter.weights,
            filter.weights.data()};
}
// [end weights]

Filtered weighted(const cl::Device& device, const Image& grey, const Filter& filter,
                  const std::filesystem::path& kernel_dir) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    const cl::Program program = steps::build_program(context, {kernels::weighted}, kernel_dir);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int, cl_int, cl::Buffer, cl_int> kernel{
        program, "weighted"};

    const cl::Buffer weights = weight_buffer(context, filter);
    const cl::Buffer input{context, CL_MEM_READ_ONLY, grey.pixels.size()};
    const cl::Buffer output{context, CL_MEM_WRITE_ONLY, grey.pixels.size()};
    queue.enqueueWriteBuffer(input, CL_TRUE, 0, grey.pixels.size(), grey.pixels.data());
    steps::poison(queue, output);

    const cl::NDRange range{steps::round_up(grey.width, 8), steps::round_up(grey.height, 8)};
    const cl::Event launch =
        kernel(cl::EnqueueArgs{queue, range}, input, output, static_cast<cl_int>(grey.width),
               static_cast<cl_int>(grey.height), weights, filter.divisor);
    return {read_by_mapping(queue, output, grey.width, grey.height), steps::event_ms(launch)};
}

Image weighted_on_cpu(const Image& grey, const Filter& filter) {
    Image result = grey;
    const auto width = static_cast<int>(grey.width);
    const auto height = static_cast<int>(grey.height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            int sum = filter.divisor / 2;
            for (int i = 0; i < 9; ++i) {
                const int row = std::clamp(y + (i / 3 - 1), 0, height - 1);
                const int col = std::clamp(x + (i % 3 - 1), 0, width - 1);
                sum += filter.weights[i] * grey.pixels[row * width + col];
            }
            result.pixels[y * width + x] =
                static_cast<cl_uchar>(std::clamp(sum / filter.divisor, 0, 255));
        }
    }
    return result;
}

}  // namespace image_filter
