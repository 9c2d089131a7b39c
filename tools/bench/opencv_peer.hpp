// What the cases that race OpenCV share.
#pragma once

#include <functional>

#include <fmt/format.h>
#include <opencv2/core/utility.hpp>

#include "trial.hpp"

namespace bench {

/// Gives OpenCV a thread for each core and notes its version. False if the device is no CPU.
inline bool start_opencv(Trial& trial) {
    if (!trial.use_cpu("OpenCV")) {
        return false;
    }
    const auto cores = static_cast<int>(trial.cores());
    cv::setNumThreads(cores);
    trial.note_version("OpenCV", fmt::format("{}, {} threads, {}", cv::getVersionString(), cores,
                                             cv::getCPUFeaturesLine()));
    return true;
}

/// Enters `work` on the whole range. OpenCV may keep that to one thread, so a second row gives each
/// core a band of the range.
inline void add_opencv_rows(Trial& trial, const cv::Range& whole,
                            const std::function<void(const cv::Range&)>& work,
                            const std::function<void()>& poison,
                            const std::function<steps::Check()>& check) {
    const auto cores = static_cast<int>(trial.cores());
    trial.add({.name = "opencv", .poison = poison, .run = [=] { work(whole); }, .check = check});
    trial.add({.name = "opencv-bands",
               .poison = poison,
               .run = [=] { cv::parallel_for_(whole, work, cores); },
               .check = check});
}

}  // namespace bench
