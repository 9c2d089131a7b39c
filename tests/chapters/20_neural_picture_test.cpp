#include <algorithm>

#include <steps/random.hpp>

#include "20_neural_picture/reference.hpp"
#include "demo/pictures/frames.hpp"
#include "demo/pictures/pictures.hpp"
#include "image/pictures.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace neural_picture;

Chapter steps::test::chapter_under_test() {
    return {.name = "20_neural_picture",
            .small_run = {"--size", "5", "--neurons", "8", "--batch", "11", "--steps", "1"},
            .size_options = {"--steps", "--size", "--neurons", "--batch"},
            .huge_run = {"--size", "1024"}};
}

namespace {

const std::string program = "20_neural_picture";

Problem random_problem(std::size_t width, std::size_t height, Sizes sizes) {
    return {demo::random_picture(width, height, 20, 3), sizes, 20};
}

struct Edit {
    const char *file, *from, *to;
};

Run run_broken(const std::vector<Edit>& edits, const Words& more = {}) {
    const KernelCopy kernels;
    for (const auto& [file, from, to] : edits) {
        kernels.replace(program + "/" + file, from, to);
    }
    return run_program(program, join(chapter_under_test().small_run,
                                     join(more, {"--kernel-dir", kernels.text()})));
}

}  // namespace

TEST_CASE("a step matches the CPU at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    for (const Sizes sizes : {Sizes{4, 1}, {4, 7}, {12, 8}, {12, 9}, {20, 65}, {68, 131}}) {
        for (const std::size_t width : {1, 19}) {
            INFO(sizes.neurons, " neurons, a batch of ", sizes.batch, ", width ", width);
            const Problem problem = random_problem(width, width, sizes);
            Network network{lab, problem};
            check_matches(check_waves(problem, network));
            check_matches(check_step(problem, record_step(network, problem)));
            check_matches(check_painting(problem, network));
        }
    }
}

TEST_CASE("a large table of waves is checked in blocks and up to its last row") {
    const KernelCopy kernels;
    kernels.replace(program + "/01_make_waves.cl", "get_global_id(0)",
                    "min(get_global_id(0), (size_t)2 * 129 * 129 - 2)");
    const Problem problem = random_problem(129, 129, {4, 1});
    const steps::Check check = check_waves(problem, Network{lab_with(kernels), problem});
    CHECK_FALSE(check.passed);
    CHECK(check.detail.starts_with("in the block that starts at row 16384, 2 of 1028 values"));
}

TEST_CASE("every gradient of a small network is the one that finite differences measure") {
    const Problem problem = random_problem(5, 3, {8, 11});
    Network network{steps::Lab{steps::choose_device()}, problem};
    const Record record = record_step(network, problem);
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        std::vector<double> measured(problem.sizes.weights(layer));
        for (std::size_t i = 0; i < measured.size(); ++i) {
            measured[i] = measure_gradient(problem, record, layer, i);
        }
        CHECK(std::any_of(measured.begin(), measured.end(), [](double s) { return s * s > 1e-6; }));
        check_matches(steps::compare(record.after.layers[layer].gradients, measured, {1e-4, 1e-6}));
    }
}

TEST_CASE("--fusion checks both steps and fails for a broken kernel") {
    const Words options{"--fusion", "--size", "5", "--neurons", "12", "--batch", "19"};
    check_passes(run_program(program, options), "apply_relu");
    check_fails(run_edited("tuned/unfused.cl", "values[i] > 0.0f", "values[i] >= 0.0f", options),
                "WRONG an unfused step: the work of pass_back");
}

TEST_CASE("a mistake in a stage fails the check of that stage and no other") {
    const Run first =
        run_broken({{"01_make_waves.cl", "cospi(", "cos("},
                    {"03_dense_layer.cl", "sums[r] = biases", "sums[r] = 0.0f"},
                    {"05_weight_slopes.cl", "bias_sum += gradient", "bias_sum = gradient"}});
    for (const char* line : {"WRONG make_waves", "WRONG dense_layer", "ok    pass_back",
                             "WRONG weight_slopes", "ok    adam_step"}) {
        check_fails(first, line);
    }
    const Run second = run_broken({{"02_take_batch.cl", "first + i", "i"},
                                   {"06_column_sums.cl", "part = 1", "part = 2"},
                                   {"07_adam_step.cl", "squares[i] = square;", ""}});
    for (const char* line : {"ok    make_waves", "WRONG take_batch", "ok    dense_layer",
                             "WRONG weight_slopes and column_sums", "WRONG adam_step"}) {
        check_fails(second, line);
    }
}

TEST_CASE("gradients that ignore the ReLU fail finite differences and write no picture") {
    const ScratchDir folder;
    const Run run = run_broken({{"04_pass_back.cl", "in[i] > 0.0f", "in[i] >= 0.0f"}},
                               {"--output", folder.text("frames.png")});
    check_fails(run, "WRONG pass_back");
    CHECK(contains(run.out, "WRONG finite differences"));
    CHECK_FALSE(std::filesystem::exists(folder.path() / "frames.png"));
}

TEST_CASE("a picture of any kind gives a strip that ends with it") {
    const ScratchDir folder;
    for (const std::size_t kind : {1, 2, 3, 4}) {
        const std::size_t width = kind == 1 ? 1 : 16;
        const std::size_t height = kind == 2 ? 1 : width;
        steps::Image picture = demo::random_picture(width, height, 20, kind);
        if (kind >= 3) {
            picture.colour_profile = colour_profile();
        }
        steps::save_image(folder.path() / "in.png", picture);
        check_passes(run_program(program, {"--input", folder.text("in.png"), "--steps", "2",
                                           "--batch", "64", "--output", folder.text("out.png")}));
        const steps::Image strip = steps::load_image(folder.path() / "out.png");
        CHECK(strip.width == demo::strip_length(3, 256));
        CHECK(strip.height == height * 256 / width);
        CHECK(strip.colour_profile == picture.colour_profile);
        if (kind == 3) {
            CHECK(
                std::equal(picture.pixels.end() - 3, picture.pixels.end(), strip.pixels.end() - 3));
        }
    }
}

TEST_CASE("an error of a tenth of the range is 20 dB") {
    const steps::Image black{4, 1, 1, {0, 0, 0, 0}, {}};
    CHECK(psnr({4, 1, 1, {51, 0, 0, 0}, {}}, black) == doctest::Approx(20));
}

TEST_CASE("sizes past a limit and options that do not go together are refused") {
    check_refuses(run_program(program, {"--size", "1025"}), 2, "limit of 1024");
    check_refuses(run_program(program, {"--neurons", "260"}), 2, "limit of 256");
    check_refuses(run_program(program, {"--batch", "16385"}), 2, "limit of 16384");
    check_refuses(run_program(program, {"--neurons", "6"}), 2, "multiple of 4");
    check_refuses(run_program(program, {"--fusion", "--steps", "2"}), 2, "--fusion");
    check_refuses(run_program(program, {"--output", "frames.jpg"}), 2, ".png");
    check_refuses(run_program(program, {"--input", "no such.png"}), 2, "no such.png");
}
