#include "peers.hpp"

#if BENCH_WITH_OPENCV
#include <fmt/format.h>
#include <opencv2/core/utility.hpp>
#include <opencv2/imgproc.hpp>
#endif

namespace bench::box3 {

#if BENCH_WITH_OPENCV

void add_opencv(Trial& trial, const Problem& problem) {
    if (!trial.use_cpu("OpenCV")) {
        return;
    }
    const auto cores = static_cast<int>(trial.cores());
    cv::setNumThreads(cores);
    trial.note_version("OpenCV", fmt::format("{}, {} threads, {}", cv::getVersionString(), cores,
                                             cv::getCPUFeaturesLine()));

    // A cv::Mat is a handle, so the lambdas' copies share their pixels.
    const auto height = static_cast<int>(problem.picture.height);
    const cv::Mat input = cv::Mat(problem.picture.pixels, true).reshape(1, height);
    cv::Mat output(input.size(), CV_8UC1);
    // At the edge of a band, cv::blur reads the rows beyond it from the whole picture.
    const auto blur = [=](const cv::Range& band) {
        cv::blur(input.rowRange(band), output.rowRange(band), {3, 3}, {-1, -1},
                 cv::BORDER_REPLICATE);
    };
    const auto check = [output, &problem] {
        const std::vector<cl_uchar> got(output.datastart, output.dataend);
        return steps::compare(got, problem.expected.pixels, problem.expected.width);
    };
    const auto poison = [output]() mutable { output.setTo(steps::poison_byte); };
    const cv::Range rows{0, height};
    trial.add({.name = "opencv", .poison = poison, .run = [=] { blur(rows); }, .check = check});
    // cv::blur may keep to one thread, so this gives each core a band of rows.
    trial.add({.name = "opencv-bands",
               .poison = poison,
               .run = [=] { cv::parallel_for_(rows, blur, cores); },
               .check = check});
}

#else

void add_opencv(Trial& trial, const Problem& /*problem*/) {
    trial.note_absent("OpenCV");
}

#endif

}  // namespace bench::box3
