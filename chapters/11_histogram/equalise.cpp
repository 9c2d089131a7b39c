#include "equalise.hpp"

#include <algorithm>
#include <numeric>

#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace histogram {

// [begin table]
std::vector<cl_uchar> equalising_table(const std::vector<cl_uint>& bins) {
    // 64 bits, because 255 times a count overflows 32 from 17 million samples on.
    std::vector<std::uint64_t> up_to(bins.size());
    std::inclusive_scan(bins.begin(), bins.end(), up_to.begin(), std::plus{}, std::uint64_t{0});

    const auto first_used = std::upper_bound(up_to.begin(), up_to.end(), 0U);
    const std::uint64_t darkest = first_used == up_to.end() ? 0 : *first_used;
    const std::uint64_t others = up_to.back() - darkest;

    std::vector<cl_uchar> table(bins.size());
    for (std::size_t level = 0; level < table.size(); ++level) {
        const std::uint64_t rank = std::max(up_to[level], darkest) - darkest;
        table[level] =
            static_cast<cl_uchar>(others == 0 ? level : (255 * rank + others / 2) / others);
    }
    return table;
}
// [end table]

std::vector<cl_uchar> look_up(Lab& lab, const cl::Buffer& bytes,
                              const std::vector<cl_uchar>& table) {
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::Buffer> kernel{
        steps::build_program(lab.context, {kernels::look_up}, lab.kernel_dir), "look_up"};

    const std::size_t count = bytes.getInfo<CL_MEM_SIZE>();
    const cl::Buffer table_buffer = lab.upload(table);
    const cl::Buffer result = lab.output(count);
    kernel(cl::EnqueueArgs{lab.queue, cl::NDRange{steps::round_up(count, 256)}}, bytes,
           static_cast<cl_uint>(count), table_buffer, result);
    return lab.download<cl_uchar>(result, count);
}

std::vector<cl_uchar> colour_levels(const steps::Image& image) {
    const std::size_t colours = image.colour_channels();
    std::vector<cl_uchar> levels(image.width * image.height * colours);
    for (std::size_t pixel = 0; pixel < image.width * image.height; ++pixel) {
        std::copy_n(&image.pixels[pixel * image.channels], colours, &levels[pixel * colours]);
    }
    return levels;
}

void set_colour_levels(steps::Image& image, const std::vector<cl_uchar>& levels) {
    const std::size_t colours = image.colour_channels();
    for (std::size_t pixel = 0; pixel < image.width * image.height; ++pixel) {
        std::copy_n(&levels[pixel * colours], colours, &image.pixels[pixel * image.channels]);
    }
}

}  // namespace histogram
