#include "demo.hpp"
#include "demo/pictures/pictures.hpp"
#include "demo/pictures/shrink.hpp"
#include "network.hpp"
#include "tuned/fusion.hpp"

namespace {

std::size_t at_most(std::size_t limit, const char* option, std::size_t value) {
    if (value > limit) {
        throw steps::InputError{
            fmt::format("{} {} is above the limit of {}", option, value, limit)};
    }
    return value;
}

}  // namespace

int main(int argc, char** argv) try {
    using namespace neural_picture;
    std::filesystem::path input;
    std::filesystem::path output;
    demo::SizeOption step_count;
    demo::SizeOption size;
    demo::SizeOption neurons;
    demo::SizeOption batch;
    bool fusion = false;
    steps::CommandLine command_line{"Chapter 20: trains a neural network to paint a picture."};
    command_line.path("--input", input, "A PNG, JPEG, BMP or PNM file (default: a drawing)");
    command_line.path("--output", output, "A PNG file for the frames (default: none)");
    command_line.size("--steps", step_count, "Training steps (default 1000)");
    command_line.size("--size", size, "The picture's longer side, up to 1024 (default 128)");
    command_line.size("--neurons", neurons, "In a layer: a multiple of 4, up to 256 (default 64)");
    command_line.size("--batch", batch, "Pixels in a batch, up to 16384 (default 1024)");
    command_line.flag("--fusion", fusion, "Instead of training, show what fusing saves");
    const steps::Options options = command_line.parse(argc, argv);

    const std::size_t side = at_most(1024, "--size", size.value_or(128));
    const Sizes sizes{at_most(256, "--neurons", neurons.value_or(Sizes{}.neurons)),
                      at_most(16384, "--batch", batch.value_or(Sizes{}.batch))};
    if (sizes.neurons % 4 != 0) {
        throw steps::InputError{"--neurons must be a multiple of 4, since the kernels use float4"};
    }
    if (fusion && (step_count || !output.empty())) {
        throw steps::InputError{"--fusion trains nothing, so it takes no --steps or --output"};
    }
    if (!output.empty()) {
        steps::check_output(output);
    }

    demo::Run run{options};
    steps::require_room(run.lab.device, buffer_bytes(side * side, sizes));
    const steps::Image picture = steps::with_progress("Preparing the picture", [&] {
        return input.empty() ? draw_balloons(side)
                             : demo::shrink(steps::load_image(input), side, side);
    });
    const Problem problem{picture, sizes, run.seed};
    fmt::print("\n{} x {} pixels, {} weights and biases, {} pixels in a batch\n\n", picture.width,
               picture.height, sizes.weights(0) + sizes.weights(1) + sizes.weights(2), sizes.batch);

    if (fusion) {
        tuned::compare_fusion(run, problem);
    } else if (check_stages(run, picture, problem)) {
        const std::size_t steps = step_count.value_or(1000);
        // The PSNR that right kernels reach is known only for the default picture and sizes.
        const bool is_usual = input.empty() && steps == 1000 && side == 128 && !neurons && !batch;
        demo::save_result(
            input, output,
            learn(run, picture, problem, steps, is_usual ? std::optional{25.0} : std::nullopt));
    } else if (!output.empty()) {
        demo::save_result(input, output, std::nullopt);
    }
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
