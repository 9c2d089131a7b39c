#include "peers.hpp"

#if BENCH_WITH_OPENCV
#include <opencv2/core.hpp>

#include "opencv_peer.hpp"
#endif

namespace bench::transpose {

#if BENCH_WITH_OPENCV

void add_opencv(Trial& trial, const Problem& problem) {
    if (!start_opencv(trial)) {
        return;
    }

    // A cv::Mat is a handle, so the lambdas' copies share their elements.
    const cv::Mat input = cv::Mat(problem.values, true).reshape(1, static_cast<int>(problem.rows));
    cv::Mat output(input.cols, input.rows, CV_32FC1);
    const auto transpose = [=](const cv::Range& band) {
        if (input.rows > input.cols) {
            cv::transpose(input.rowRange(band), output.colRange(band));
        } else {
            cv::transpose(input.colRange(band), output.rowRange(band));
        }
    };
    const auto check = [output, &problem] {
        const std::vector<float> got(output.ptr<float>(), output.ptr<float>() + output.total());
        return steps::compare(got, problem.expected, problem.rows);
    };
    const auto poison = [output]() mutable { output.setTo(steps::poison_value<float>()); };
    const cv::Range long_side{0, input.rows > input.cols ? input.rows : input.cols};
    add_opencv_rows(trial, long_side, transpose, poison, check);
}

#else

void add_opencv(Trial& trial, const Problem& /*problem*/) {
    trial.note_absent("OpenCV");
}

#endif

}  // namespace bench::transpose
