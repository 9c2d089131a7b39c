// steps::box_filter and chapter 12's ladder, against a copy and the libraries. The call and the
// libraries all get rows with no gap between them.
#include <steps/fast_filter.hpp>

#include "05_image_filter/image_filter.hpp"
#include "12_fast_filter/fast_filter.hpp"
#include "demo/pictures/pictures.hpp"
#include "peers.hpp"

namespace bench {
namespace {

/// Enters the lesson's rungs, which work on padded rows.
void add_rungs(Trial& trial, const box3::Problem& problem) {
    using namespace fast_filter;
    const steps::Lab& lab = trial.lab;
    const steps::Image& picture = problem.picture;
    const Plane input = make_plane(lab, picture.width, picture.height, "padded input");
    const Plane output = make_plane(lab, picture.width, picture.height, "padded output");
    write_plane(lab, input, picture.pixels);
    const auto check = [&lab, &problem, output] {
        return steps::compare(read_plane(lab, output), problem.expected.pixels, output.width);
    };
    for (const Rung& rung : ladder(lab.device, image_filter::filter_named("box"))) {
        const auto launch = [&lab, rung, input, output] { rung.run(lab, input, output); };
        trial.add_rung(rung.name, false, output.buffer, launch, check);
    }
}

void run(Trial& trial) {
    const steps::Lab& lab = trial.lab;
    const std::size_t width = trial.size[0];
    const std::size_t height = trial.size[1];
    const std::size_t pixels = steps::element_count(height, width);
    steps::require_room(lab.device, {pixels, pixels});
    if (trial.rungs == Rungs::all) {
        fast_filter::require_planes(lab.device, width, height);
    }

    box3::Problem problem{.picture = demo::random_picture(width, height, trial.seed)};
    problem.expected =
        image_filter::filter_on_cpu(problem.picture, image_filter::filter_named("box"));
    if (trial.rungs == Rungs::all) {
        add_rungs(trial, problem);
    }
    const cl::Buffer input = lab.upload(problem.picture.pixels);
    const cl::Buffer output = lab.output<cl_uchar>(pixels);
    trial.add_rung(
        "steps::box_filter", true, output,
        [&] { steps::box_filter(lab, input, output, width, height); },
        [&] {
            return steps::compare(lab.download<cl_uchar>(output), problem.expected.pixels, width);
        });
    trial.add_copy(input, lab.output<cl_uchar>(pixels));
    box3::add_npp(trial, problem);
    box3::add_opencv(trial, problem);
    trial.race(2 * static_cast<double>(pixels));
}

}  // namespace

Case box3_case() {
    return {.name = "box3",
            .form = "WxH",
            .unit = "GB/s",
            .gpu = {.ladder = {{16384, 16384}, {12001, 9001}},
                    .sweep = {{1280, 720},
                              {1281, 721},
                              {1920, 1080},
                              {2562, 1441},
                              {3840, 2160},
                              {5003, 3001},
                              {7680, 4320}}},
            .cpu = {.ladder = {{1920, 1080}, {7680, 4320}},
                    .sweep = {{1280, 720}, {1281, 721}, {2561, 1441}, {3840, 2160}, {5003, 3001}}},
            .run = run};
}

}  // namespace bench
