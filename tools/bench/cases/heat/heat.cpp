// Chapter 18's ladder. Each run takes eight steps, in however many launches, against eight copies.
#include <steps/device.hpp>
#include <steps/random.hpp>

#include "18_heat/tuned/rungs.hpp"
#include "trial.hpp"

namespace bench {
namespace {

constexpr std::size_t steps_in_run = 8;

void run(Trial& trial) {
    using namespace heat;
    const steps::Lab& lab = trial.lab;
    const std::size_t width = trial.size[0];
    const std::size_t height = trial.size[1];
    require_plates(lab.device, width, height, 3);

    const Plate plate{width, height, steps::Random{trial.seed}.floats(width * height, 0, 1)};
    const std::vector<double> expected = spread_on_cpu(plate, steps_in_run);
    const std::size_t bytes = steps::size_in_bytes(plate.cells);
    const cl::Buffer start = lab.upload(plate.cells);
    const cl::Buffer spare = lab.output<float>(plate.cells.size());
    const cl::Buffer end = lab.output<float>(plate.cells.size());

    // `start` is only read, so that every run does the same work.
    const auto back_and_forth = [&](std::size_t count, const auto& enqueue) {
        const cl::Buffer* from = &start;
        for (; count > 0; --count) {
            const cl::Buffer* to = count % 2 == 1 ? &end : &spare;
            enqueue(*from, *to);
            from = to;
        }
    };
    const auto check = [&] {
        return steps::compare(lab.download<float>(end), expected, tolerance_after(steps_in_run),
                              width);
    };
    const std::string best = steps::is_gpu(lab.device) ? "columns" : "solo";
    for (const tuned::Rung& rung : tuned::ladder(lab)) {
        if (!rung.launch) {
            trial.note_absent("steps-" + rung.name, "it needs more local memory or larger groups");
            continue;
        }
        const auto take_steps = [&, rung] {
            back_and_forth(steps_in_run / rung.steps,
                           [&](const cl::Buffer& from, const cl::Buffer& to) {
                               rung.launch({width, height, from, to});
                           });
        };
        if (rung.name == best + "_1") {  // The best single step runs at every size too.
            trial.add_opencl("steps-" + rung.name, end, take_steps, check);
        } else {
            trial.add_rung(rung.name, rung.name == best + "_4", end, take_steps, check);
        }
    }
    const auto copy = [&](const cl::Buffer& from, const cl::Buffer& to) {
        lab.queue.enqueueCopyBuffer(from, to, 0, 0, bytes);
    };
    trial.add_opencl(
        "copy", end, [&] { back_and_forth(steps_in_run, copy); },
        [&] { return steps::compare(lab.download<float>(end), plate.cells, width); });
    trial.race(2 * static_cast<double>(bytes * steps_in_run));
}

}  // namespace

Case heat_case() {
    return {.name = "heat",
            .form = "WxH",
            .unit = "GB/s",
            .gpu = {.ladder = {{8192, 8192}, {12001, 9001}},
                    .sweep = {{1024, 1024}, {1920, 1080}, {5003, 3001}, {16384, 8192}}},
            .cpu = {.ladder = {{4096, 4096}}, .sweep = {{1024, 1024}, {1920, 1080}, {5003, 3001}}},
            .run = run};
}

}  // namespace bench
