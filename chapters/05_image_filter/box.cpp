#include "box.hpp"

#include <algorithm>

#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>

#include "embedded_kernels.hpp"

namespace image_filter {

Filtered box(const cl::Device& device, const Image& grey, const std::filesystem::path& kernel_dir) {
    // [begin box]
    const cl::Context context{device};
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    const cl::Program program = steps::build_program(context, {kernels::box}, kernel_dir);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int, cl_int> kernel{program, "box"};

    const std::size_t bytes = grey.pixels.size();
    const cl::Buffer input{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer output{context, CL_MEM_WRITE_ONLY, bytes};
    queue.enqueueWriteBuffer(input, CL_TRUE, 0, bytes, grey.pixels.data());
    steps::poison(queue, output);

    const cl::NDRange range{steps::round_up(grey.width, 8), steps::round_up(grey.height, 8)};
    const cl::Event launch =
        kernel(cl::EnqueueArgs{queue, range}, input, output, static_cast<cl_int>(grey.width),
               static_cast<cl_int>(grey.height));
    return {read_by_mapping(queue, output, grey.width, grey.height), steps::event_ms(launch)};
    // [end box]
}

// [begin map]
Image read_by_mapping(const cl::CommandQueue& queue, const cl::Buffer& buffer, std::size_t width,
                      std::size_t height) {
    // Take the memory first: if that threw after the map, the unmap would be skipped.
    Image grey{width, height, 1, steps::poisoned<cl_uchar>(width * height)};

    void* mapped = queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, grey.pixels.size());
    std::copy_n(static_cast<const cl_uchar*>(mapped), grey.pixels.size(), grey.pixels.begin());
    queue.enqueueUnmapMemObject(buffer, mapped);
    queue.finish();  // The unmap is a command too, and enqueued does not mean done.
    return grey;
}
// [end map]

Image box_on_cpu(const Image& grey) {
    Image result = grey;
    const auto width = static_cast<int>(grey.width);
    const auto height = static_cast<int>(grey.height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            int sum = 0;
            for (const int row : {std::max(y - 1, 0), y, std::min(y + 1, height - 1)}) {
                for (const int col : {std::max(x - 1, 0), x, std::min(x + 1, width - 1)}) {
                    sum += grey.pixels[row * width + col];
                }
            }
            result.pixels[y * width + x] = static_cast<cl_uchar>((sum + 4) / 9);
        }
    }
    return result;
}

}  // namespace image_filter
