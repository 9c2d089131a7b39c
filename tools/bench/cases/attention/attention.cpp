// Chapter 22's causal attention in fp32, beside PyTorch's scaled_dot_product_attention.
#include <memory>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "22_attention/reference.hpp"
#include "22_attention/tuned/tiled.hpp"
#include "worker.hpp"

namespace bench {
namespace {

using namespace attention;

constexpr std::size_t head_size = 64;

void run(Trial& trial) {
    const Shape shape{trial.size.at(0), trial.size.at(1), head_size};
    check_shape(shape);
    const steps::Lab& lab = trial.lab;
    steps::require_room(lab.device, std::vector<std::uint64_t>(4, shape.count() * sizeof(float)));
    steps::Random random{trial.seed};
    const Inputs inputs = random_inputs(random, shape);
    const Reference reference{shape, inputs};
    const cl::Buffer queries = lab.upload(inputs.queries);
    const cl::Buffer keys = lab.upload(inputs.keys);
    const cl::Buffer values = lab.upload(inputs.values);
    const cl::Buffer out = lab.output<float>(shape.count());

    const auto add = [&](const char* name, bool is_best, const auto& kernels) {
        trial.add_rung(
            name, is_best, out, [&, kernels] { kernels->enqueue(queries, keys, values, out); },
            [&] { return reference.compare(lab.download<float>(out)); });
    };
    if (trial.rungs == Rungs::all) {
        try {
            add("three-kernels", false, std::make_shared<ThreeKernels>(lab, shape));
        } catch (const steps::InputError& no_room) {
            trial.note_absent("steps-three-kernels", no_room.what());
        }
        add("fused", false, std::make_shared<Fused>(lab, shape));
    }
    add("tuned", true, std::make_shared<tuned::Attention>(lab, shape));
    add_pytorch(trial, {.words = fmt::format("attention {} {}", shape.heads, shape.tokens),
                        .write_inputs =
                            [&](const std::filesystem::path& folder) {
                                write_array(folder / "queries", inputs.queries);
                                write_array(folder / "keys", inputs.keys);
                                write_array(folder / "values", inputs.values);
                            },
                        .check = [&](const auto& result) { return reference.compare(result); }});
    trial.race(shape.operations());
}

}  // namespace

Case attention_case() {
    return {.name = "attention",
            .form = "HxN",
            .unit = "GFLOP/s",
            .largest = {128, 65536},
            .gpu = {.ladder = {{9, 2048}},
                    .sweep = {{9, 512},
                              {9, 1000},
                              {9, 3333},
                              {9, 8192},
                              {32, 512},
                              {32, 1024},
                              {32, 2500},
                              {32, 4096},
                              {32, 8192}}},
            .cpu = {.ladder = {{9, 512}},
                    .sweep = {{9, 128}, {9, 1000}, {9, 2048}, {9, 3333}, {9, 8192}, {32, 777}}},
            .run = run};
}

}  // namespace bench
