// The filters' kernels for a GPU. The buffers have no spare byte, so the inspector reports any
// access outside the picture.
#include <steps/fast_filter.hpp>
#include <steps/random.hpp>

#include "05_image_filter/image_filter.hpp"
#include "driver/gpu.hpp"

using namespace steps::test;

TEST_CASE(
    "a GPU's filters are right and stay inside their buffers at every alignment of the rows") {
    const Words chosen{"Kernel packed", "Kernel gapless_box", "Kernel gapless_weighted"};
    on_simulated_gpu({0, chosen}, [](Gpu& gpu) {
        const steps::Lab lab{gpu.queue};
        steps::Random random{11};
        const image_filter::Filter& box = image_filter::filter_named("box");
        const image_filter::Filter lopsided{"lopsided", {1, -2, 3, 4, 5, -6, 7, 8, -9}, 7};
        const auto check_size = [&](std::size_t width, std::size_t height) {
            INFO(width, " x ", height);
            const steps::Image picture{width, height, 1,
                                       random.integers<cl_uchar>(width * height, 0, 255)};
            const cl::Buffer input = lab.upload(picture.pixels);
            const cl::Buffer output = lab.output<cl_uchar>(picture.pixels.size());
            const auto check = [&](const image_filter::Filter& filter) {
                check_matches(steps::compare(lab.download<cl_uchar>(output),
                                             image_filter::filter_on_cpu(picture, filter).pixels));
            };
            steps::box_filter(lab, input, output, width, height);
            check(box);
            steps::weighted_filter(lab, input, output, width, height, lopsided.weights,
                                   lopsided.divisor);
            check(lopsided);
        };
        for (std::size_t width = 1; width <= 33; ++width) {
            check_size(width, 3 + 90 / width);
        }
        check_size(1, 1);
        check_size(50, 1);
        check_size(1024, 5);
    });
}
