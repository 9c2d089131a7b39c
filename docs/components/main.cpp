// Each of the course's components, in one call.
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/fast_filter.hpp>
#include <steps/fast_matmul.hpp>
#include <steps/histogram.hpp>
#include <steps/image.hpp>
#include <steps/radix_sort.hpp>
#include <steps/reduction.hpp>
#include <steps/scan.hpp>
#include <steps/transpose.hpp>
#include <steps/verify.hpp>

namespace {

// [begin handles]
/// Lets the components work on a queue and on buffers that were made with the C API.
void transpose_handles(cl_command_queue queue, cl_mem input, cl_mem output) {
    // With `true`, each wrapper takes a reference of its own, and you still own yours.
    const steps::Lab lab{cl::CommandQueue{queue, true}};  // In a real program, keep this lab.
    steps::transpose(lab, cl::Buffer{input, true}, cl::Buffer{output, true}, 2, 3);
}
// [end handles]

}  // namespace

int main(int argc, char** argv) try {
    std::filesystem::path output;
    steps::CommandLine command_line{"Uses each component once.", steps::Takes::device};
    command_line.path("--output", output, "A PNG file for the blurred picture");
    const steps::Options options = command_line.parse(argc, argv);
    steps::Verdict verdict;

    // [begin matmul]
    const steps::Lab lab{steps::announce_device(options.device)};
    const cl::Buffer a = lab.upload<float>({1, 2, 3, 4, 5, 6});     // 2 by 3
    const cl::Buffer b = lab.upload<float>({10, 1, 20, 2, 30, 3});  // 3 by 2
    const cl::Buffer c = lab.output<float>(2 * 2);
    steps::matmul(lab, a, b, c, 2, 2, 3);
    const float total = steps::reduce_sum(lab, c, 2 * 2);  // C never leaves the device.
    // [end matmul]
    verdict.add("product", steps::compare(lab.download<float>(c), {140, 14, 320, 32}));
    verdict.add("sum", steps::compare<float>({total}, {506}));

    // [begin options]
    // C = 2 * A * (the transpose of A) - C. The second `a` is read as 3 by 2, and is not copied.
    steps::matmul(lab, a, a, c, 2, 2, 3, {.transpose_b = true, .alpha = 2, .beta = -1});
    const cl::Buffer largest = lab.output<float>(1);
    steps::reduce_max(lab, c, 2 * 2, largest);  // Does not wait. Your next kernel can read it.
    // [end options]
    verdict.add("product with options",
                steps::compare(lab.download<float>(c), {-112, 50, -256, 122}));
    verdict.add("maximum", steps::compare(lab.download<float>(largest), {122}));

    const cl::Buffer transposed = lab.output<float>(3 * 2);
    transpose_handles(lab.queue.get(), a.get(), transposed.get());
    verdict.add("transpose", steps::compare(lab.download<float>(transposed), {1, 4, 2, 5, 3, 6}));

    const cl::Buffer values = lab.upload<cl_uint>({3, 1, 4, 1, 5});
    steps::exclusive_scan(lab, values, values, 5);
    verdict.add("scan", steps::compare(lab.download<cl_uint>(values), {0, 3, 4, 8, 9}));

    // [begin sort]
    const cl::Buffer depths = lab.upload<float>({2.5F, -1, 7, -1});
    const cl::Buffer objects = lab.upload<cl_uint>({0, 1, 2, 3});
    steps::radix_sort(lab, depths, objects, 4, steps::KeyType::float32);  // Objects: 1, 3, 0, 2.
    // [end sort]
    verdict.add("sort", steps::compare(lab.download<cl_uint>(objects), {1, 3, 0, 2}));

    steps::Image picture{.width = 3, .height = 3, .pixels = {0, 0, 0, 0, 90, 0, 0, 0, 0}};
    const cl::Buffer blurred = lab.output<cl_uchar>(9);
    steps::box_filter(lab, lab.upload(picture.pixels), blurred, picture.width, picture.height);
    const std::vector<cl_uint> bins = steps::byte_histogram(lab, blurred, 9);
    verdict.add("blurred pixels of level 10", steps::compare<cl_uint>({bins[10]}, {9}));

    if (!output.empty()) {
        picture.pixels = lab.download<cl_uchar>(blurred);
        steps::save_image(output, picture);
    }
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
