// Chapter 8b's transposes, against a copy of the same bytes.
#include "08b_inside_a_gpu/transpose.hpp"

#include <steps/random.hpp>

#include "trial.hpp"

namespace bench {
namespace {

void run(Trial& trial) {
    using namespace inside_a_gpu;
    const std::size_t width = trial.size[0];
    const std::size_t height = trial.size[1];
    const std::size_t count = steps::element_count(height, width);
    const std::uint64_t bytes = count * sizeof(cl_int);
    steps::require_room(trial.lab.device, {bytes, bytes});

    const std::vector<cl_int> values =
        steps::Random{trial.seed}.integers<cl_int>(count, 0, 999'999'999);
    const std::vector<cl_int> expected = transpose_on_cpu(values, width, height);
    const cl::Buffer in = trial.lab.upload(values);
    const cl::Buffer out = trial.lab.output<cl_int>(count);
    const auto check = [&] {
        return steps::compare(trial.lab.download<cl_int>(out), expected, height);
    };
    for (const Rung& rung : rungs()) {
        Transposer transposer{trial.lab, rung};
        trial.add_rung(
            rung.name, rung.name == rungs().back().name, out,
            [&, transposer]() mutable { transposer.enqueue(in, out, width, height); }, check);
    }
    trial.add_copy(in, out);
    trial.race(2 * static_cast<double>(bytes));
}

}  // namespace

Case transpose_case() {
    return {.name = "transpose",
            .form = "WxH",
            .unit = "GB/s",
            .gpu = {.ladder = {{8192, 8192}, {12001, 9001}},
                    .sweep = {{1024, 1024}, {1920, 1080}, {4096, 4096}}},
            .cpu = {.ladder = {{4096, 4096}}, .sweep = {{1024, 1024}, {1920, 1080}}},
            .run = run};
}

}  // namespace bench
