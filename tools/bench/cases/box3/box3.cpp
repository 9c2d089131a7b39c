// Chapter 12's ladder of 3 x 3 box filters, against a copy and the libraries.
#include "fast_filter.hpp"
#include "job.hpp"
#include "peers.hpp"

namespace bench {
namespace {

void run(Trial& trial) {
    using namespace fast_filter;
    const std::size_t width = trial.size[0];
    const std::size_t height = trial.size[1];
    require_planes(trial.device, width, height);

    const Plane input = make_plane(trial.context, width, height);
    const Plane output = make_plane(trial.context, width, height);
    box3::Problem problem{
        .picture = image_filter::random_picture(width, height, trial.options.seed),
        .pitch = input.pitch};
    problem.expected = image_filter::box_on_cpu(problem.picture);
    steps::poison(trial.queue, input.buffer);
    write_plane(trial.queue, input, problem.picture);

    const Filter& box = image_filter::filters.front();
    const auto check = [&] {
        return image_filter::compare_pictures(read_plane(trial.queue, output), problem.expected);
    };
    for (const Rung& rung : ladder(trial.device, box)) {
        FastFilter filter{trial.context, trial.device, rung, box, trial.options.kernel_dir};
        const bool is_best = rung.name == best_rung(trial.device, box);
        trial.add_opencl(
            is_best ? "steps" : "steps-" + rung.name, output.buffer,
            [&, filter]() mutable { filter(trial.queue, input, output); }, check);
    }
    trial.add_copy(input.buffer, cl::Buffer{trial.context, CL_MEM_READ_WRITE, width * height});
    box3::add_npp(trial, problem);
    box3::add_opencv(trial, problem);
    trial.race(2 * static_cast<double>(width * height));
}

}  // namespace

Case box3_case() {
    return {"box3", "WxH", "GB/s", {{16384, 16384}, {12001, 9001}}, {{1920, 1080}, {7680, 4320}},
            run};
}

}  // namespace bench
