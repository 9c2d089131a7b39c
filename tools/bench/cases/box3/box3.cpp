// Chapter 12's ladder of 3 x 3 box filters, against a copy and the libraries.
#include "05_image_filter/image_filter.hpp"
#include "12_fast_filter/fast_filter.hpp"
#include "demo/pictures/pictures.hpp"
#include "peers.hpp"

namespace bench {
namespace {

void run(Trial& trial) {
    using namespace fast_filter;
    const std::size_t width = trial.size[0];
    const std::size_t height = trial.size[1];
    require_planes(trial.lab.device, width, height);

    const Filter& box = image_filter::filter_named("box");
    const Plane input = make_plane(trial.lab, width, height, "input");
    const Plane output = make_plane(trial.lab, width, height, "output");
    box3::Problem problem{.picture = demo::random_picture(width, height, trial.seed),
                          .pitch = input.pitch};
    problem.expected = image_filter::filter_on_cpu(problem.picture, box);
    write_plane(trial.lab, input, problem.picture.pixels);

    const auto check = [&] {
        return steps::compare(read_plane(trial.lab, output), problem.expected.pixels, width);
    };
    for (const Rung& rung : ladder(trial.lab.device, box)) {
        FastFilter filter{trial.lab, rung, box};
        const bool is_best = rung.name == best_rung(trial.lab.device, box).name;
        trial.add_rung(
            rung.name, is_best, output.buffer, [&, filter]() mutable { filter(input, output); },
            check);
    }
    trial.add_copy(input.buffer, trial.lab.output<cl_uchar>(width * height));
    box3::add_npp(trial, problem);
    box3::add_opencv(trial, problem);
    trial.race(2 * static_cast<double>(width * height));
}

}  // namespace

Case box3_case() {
    return {.name = "box3",
            .form = "WxH",
            .unit = "GB/s",
            .gpu = {.ladder = {{16384, 16384}, {12001, 9001}},
                    .sweep = {{1280, 720}, {1920, 1080}, {3840, 2160}, {5003, 3001}, {7680, 4320}}},
            .cpu = {.ladder = {{1920, 1080}, {7680, 4320}},
                    .sweep = {{1280, 720}, {2561, 1441}, {3840, 2160}, {5003, 3001}}},
            .run = run};
}

}  // namespace bench
