// One step of chapter 20's training: fused, unfused, and with cuBLAS doing the products.
#include "train.hpp"

#include <cmath>

#include "20_neural_picture/tuned/unfused.hpp"
#include "demo/pictures/pictures.hpp"

namespace bench {
namespace {

using namespace neural_picture;

/// Of the products: one forward and one for the gradients in each layer, and one back in all but
/// one.
double operations(Sizes sizes) {
    std::size_t for_each_pixel = 0;
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        for_each_pixel += (layer == 0 ? 2 : 3) * 2 * sizes.neurons * sizes.outputs(layer);
    }
    return static_cast<double>(for_each_pixel) * static_cast<double>(sizes.batch);
}

void run(Trial& trial) {
    const Sizes sizes{.batch = trial.size.at(0)};
    const std::size_t pixels = sizes.batch + 1;
    const std::vector<std::uint64_t> for_one = buffer_bytes(pixels, sizes);
    std::vector<std::uint64_t> bytes = for_one;
    bytes.insert(bytes.end(), for_one.begin(), for_one.end());
    steps::require_room(trial.lab.device, bytes);

    // The picture has no bearing on the time. In a square one the waves are no faster than usual.
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(pixels))));
    const Problem problem{demo::random_picture(side, side, trial.seed, 3), sizes, trial.seed};

    const auto wait = [&trial] { trial.lab.queue.finish(); };
    const auto fused = std::make_shared<Network>(trial.lab, problem);
    train::add_network(trial, "steps", problem, fused, wait);
    train::add_network(trial, "steps-unfused", problem,
                       std::make_shared<tuned::UnfusedNetwork>(trial.lab, problem), wait);
    train::add_cublas(trial, problem, *fused);
    trial.race(operations(sizes));
}

}  // namespace

Case train_case() {
    return {.name = "train",
            .form = "N",
            .unit = "GFLOP/s",
            .gpu = {.ladder = {{1024}, {16384}, {262144}}, .sweep = {}},
            .cpu = {.ladder = {{1024}, {16384}}, .sweep = {}},
            .run = run};
}

}  // namespace bench
