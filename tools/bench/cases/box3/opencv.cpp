#include "peers.hpp"

#if BENCH_WITH_OPENCV
#include <fmt/format.h>
#include <opencv2/imgproc.hpp>
#endif

namespace bench::box3 {

#if BENCH_WITH_OPENCV

void add_opencv(Trial& trial, const Problem& problem) {
    if (!trial.use_cpu("OpenCV")) {
        return;
    }
    trial.note_version("OpenCV", fmt::format("{}, cv::blur, allowed {} threads",
                                             cv::getVersionString(), cv::getNumThreads()));

    // A cv::Mat is a handle, so the lambdas' copies share their pixels.
    const auto height = static_cast<int>(problem.picture.height);
    const cv::Mat input = cv::Mat(problem.picture.pixels, true).reshape(1, height);
    cv::Mat output(input.size(), CV_8UC1);
    const auto blur = [=]() mutable {
        cv::blur(input, output, {3, 3}, {-1, -1}, cv::BORDER_REPLICATE);
    };
    const auto check = [output, &problem] {
        const std::vector<cl_uchar> got(output.datastart, output.dataend);
        return steps::compare(got, problem.expected.pixels, problem.expected.width);
    };
    trial.add({.name = "opencv",
               .poison = [output]() mutable { output.setTo(steps::poison_byte); },
               .run = blur,
               .check = check});
}

#else

void add_opencv(Trial& trial, const Problem& /*problem*/) {
    trial.note_absent("OpenCV");
}

#endif

}  // namespace bench::box3
