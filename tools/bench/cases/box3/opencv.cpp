#include "peers.hpp"

#if BENCH_WITH_OPENCV
#include <opencv2/imgproc.hpp>

#include "opencv_peer.hpp"
#endif

namespace bench::box3 {

#if BENCH_WITH_OPENCV

void add_opencv(Trial& trial, const Problem& problem) {
    if (!start_opencv(trial)) {
        return;
    }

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
    add_opencv_rows(trial, {0, height}, blur, poison, check);
}

#else

void add_opencv(Trial& trial, const Problem& /*problem*/) {
    trial.note_absent("OpenCV");
}

#endif

}  // namespace bench::box3
