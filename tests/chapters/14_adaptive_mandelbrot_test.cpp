#include <complex>

#include <steps/device.hpp>
#include <steps/image.hpp>

#include "14_adaptive_mandelbrot/adaptive_mandelbrot.hpp"
#include "14_adaptive_mandelbrot/reference.hpp"
#include "support/contract.hpp"
#include "support/enqueue.hpp"

using namespace steps::test;
using namespace adaptive_mandelbrot;

namespace {

const char* const program = "14_adaptive_mandelbrot";
const char* const block_file = "14_adaptive_mandelbrot/02_block.cl";
const char* const enqueue_file = "14_adaptive_mandelbrot/04_enqueue.cl";

/// Two root blocks, and both filled and computed cells, yet quick on Oclgrind.
Words small_size() {
    return {"--width", "259", "--height", "19", "--iterations", "5"};
}

Run run_with(const KernelCopy& kernels, const Words& more = {}) {
    return run_program(
        program, join({"--width", "301", "--height", "223", "--kernel-dir", kernels.text()}, more));
}

void check_every_shape(Mode mode) {
    const steps::Lab lab{steps::choose_device()};
    const std::pair<std::size_t, std::size_t> shapes[] = {{1, 1},   {2, 2},     {1, 1003}, {63, 1},
                                                          {65, 17}, {255, 257}, {701, 523}};
    for (const auto& shape : shapes) {
        INFO(shape.first, " x ", shape.second);
        const auto [width, height] = shape;
        const Scene scene = make_scene(width, height, 40);
        const Drawing expected = subdivide_on_cpu(scene, count_on_cpu(scene));
        Canvas canvas{lab, scene};
        const Effort effort =
            mode == Mode::device ? canvas.draw_by_device_enqueue() : canvas.draw_by_levels();
        check_matches(steps::compare(canvas.download().counts, expected.counts, width));
        check_matches(steps::compare(canvas.download().cells, expected.cells));
        if (width > 100) {
            CHECK((effort.enqueued > 0) == (mode == Mode::device));
            CHECK(effort.launches == (mode == Mode::device ? 1 : 3));
        }
    }
}

}  // namespace

Chapter steps::test::chapter_under_test() {
    return {.name = program,
            .small_run = small_size(),
            .size_options = {"--width", "--height", "--iterations"},
            .huge_run = {"--width", "20000", "--height", "20000"},
            .enqueues_on_device = true};
}

TEST_CASE("fixed point agrees with complex doubles on nearly every pixel") {
    const Scene scene = make_scene(201, 151, 60);
    Canvas canvas{steps::Lab{steps::choose_device()}, scene};
    canvas.draw_per_pixel();
    const std::vector<cl_ushort> counts = canvas.download().counts;
    check_matches(steps::compare(counts, count_on_cpu(scene)));

    std::size_t differing = 0;
    for (int i = 0; i < scene.width * scene.height; ++i) {
        const int row = i / scene.width;
        const std::complex<double> c{(scene.left + i % scene.width * scene.step) * 0x1p-28,
                                     (scene.top - row * scene.step) * 0x1p-28};
        int count = 0;
        for (std::complex<double> z; count < 60 && std::norm(z) <= 4; z = z * z + c) {
            ++count;
        }
        differing += count != counts[i] ? 1 : 0;
    }
    CHECK(differing <= counts.size() / 1000);
}

TEST_CASE("a uniform border hides what is inside it and a broken one does not") {
    const Scene scene = make_scene(64, 64, 9);
    std::vector<cl_ushort> counts(scene.pixels(), 7);
    counts[20 * 64 + 20] = 3;
    const Drawing hidden = subdivide_on_cpu(scene, counts);
    CHECK(hidden.counts == std::vector<cl_ushort>(scene.pixels(), 7));
    CHECK(hidden.cells == std::vector<cl_ushort>(16, 256));

    counts[20 * 64 + 20] = 7;
    counts[20 * 64 + 63] = 3;
    std::vector<cl_ushort> cells(16, 16);
    cells[1 * 4 + 3] = 0;
    CHECK(subdivide_on_cpu(scene, counts).counts == counts);
    CHECK(subdivide_on_cpu(scene, counts).cells == cells);
}

TEST_CASE("the host's levels match the CPU at awkward shapes") {
    check_every_shape(Mode::host);
}

TEST_CASE("real device enqueue matches the CPU at awkward shapes") {
    NEEDS_DEVICE_ENQUEUE();
    check_every_shape(Mode::device);
}

TEST_CASE("the longest row and column still step from pixel to pixel") {
    CHECK(make_scene(steps::max_pixels, 1, 1).step >= 1);
    CHECK(make_scene(1, steps::max_pixels, 1).step >= 1);
}

TEST_CASE("too many pixels or iterations are refused with the limit") {
    check_refuses(run_program(program, {"--width", "65536", "--height", "65536"}), 2, "500000000");
    check_refuses(run_program(program, {"--iterations", "50001"}), 2, "50000");
}

TEST_CASE("it writes the picture and its subdivision and reports the difference") {
    const ScratchDir folder;
    check_passes(run_program(program, {"--width", "101", "--height", "75", "--output",
                                       folder.text("my set.PNG")}),
                 "Different from the per-pixel picture: 0 of 7575 pixels");
    const steps::Image set = steps::load_image(folder.path() / "my set.PNG");
    const steps::Image blocks = steps::load_image(folder.path() / "my set-blocks.png");
    REQUIRE(set.pixels.size() == 101 * 75 * 3);
    REQUIRE(blocks.pixels.size() == 101 * 75 * 3);

    const auto blue = [](const steps::Image& image, std::size_t x, std::size_t y) {
        return int{image.pixels[3 * (y * image.width + x) + 2]};
    };
    CHECK(blue(set, 70, 37) == 0);  // Near the origin, which is in the set.
    CHECK(blue(set, 0, 0) > 0);
    CHECK(blue(blocks, 16, 5) < blue(blocks, 17, 5));  // A block's outline.
}

TEST_CASE("an output that is no PNG or has no folder is refused") {
    check_refuses(run_program(program, {"--output", "set.jpg"}), 2, "set.jpg");
    check_refuses(run_program(program, {"--output", "nowhere/set.png"}), 2, "nowhere");
}

TEST_CASE("one dropped pixel fails and leaves an earlier picture alone") {
    const KernelCopy kernels;
    kernels.replace(block_file, "counts[y * scene.width + x] =",
                    "if (x != 200 || y != 111) counts[y * scene.width + x] =");
    write_file(kernels.path() / "old.png", "old");
    check_fails(run_with(kernels, {"--output", kernels.text("old.png")}),
                "1 of 67123 values are wrong; the first is at row 111, column 200");
    CHECK(read_file(kernels.path() / "old.png") == "old");
}

TEST_CASE("a border that leaves out the columns fails") {
    const KernelCopy kernels;
    kernels.replace(block_file, "2 * (width + height)", "2 * width");
    check_fails(run_with(kernels), "WRONG host levels");
}

TEST_CASE("a wrong map of the blocks fails") {
    const KernelCopy kernels;
    kernels.replace(block_file, "common < 0 ? 0 : block.size", "0");
    check_fails(run_with(kernels), "map of blocks");
}

TEST_CASE("without the feature auto says so and device exits 77") {
    check_missing_device_enqueue(program, small_size(), "scripts/run --intel 14");
}

TEST_CASE("real device enqueue writes the same files as the host's levels") {
    NEEDS_DEVICE_ENQUEUE();
    const ScratchDir folder;
    for (const std::string mode : {"host", "device"}) {
        check_passes(run_program(program, {"--width", "301", "--height", "223", "--mode", mode,
                                           "--output", folder.text(mode + ".png")}),
                     "Mode: " + mode);
    }
    CHECK(read_file(folder.path() / "host.png") == read_file(folder.path() / "device.png"));
    CHECK(read_file(folder.path() / "host-blocks.png") ==
          read_file(folder.path() / "device-blocks.png"));
}

TEST_CASE("real device enqueue loses no pixel when the queue is full") {
    NEEDS_DEVICE_ENQUEUE();
    const Scene scene = make_scene(701, 523, 40);
    const Drawing expected = subdivide_on_cpu(scene, count_on_cpu(scene));
    // Always, only below the roots, and at both levels at once.
    for (const std::string when : {"true", "block.size == 64", "block.x % 512 == 0"}) {
        const KernelCopy kernels;
        kernels.replace(enqueue_file, "enqueue_kernel(",
                        when + " ? CLK_DEVICE_QUEUE_FULL : enqueue_kernel(");
        Canvas canvas{steps::Lab{steps::choose_device(), kernels.path()}, scene};
        const Effort effort = canvas.draw_by_device_enqueue();
        check_matches(steps::compare(canvas.download().counts, expected.counts, 701));
        check_matches(steps::compare(canvas.download().cells, expected.cells));
        CHECK(effort.refused > 0);
    }
}

TEST_CASE("real device enqueue fails if a refusal is ignored") {
    NEEDS_DEVICE_ENQUEUE();
    const KernelCopy kernels;
    kernels.replace(enqueue_file, "enqueue_kernel(",
                    "block.x == 64 ? CLK_SUCCESS : enqueue_kernel(");
    check_fails(run_with(kernels), "WRONG device enqueue");
}

TEST_CASE("with no --output it replaces no file") {
    for (const char* name : {"mandelbrot.png", "mandelbrot-blocks.png"}) {
        const ScratchDir folder;
        write_file(folder.path() / name, "mine");
        check_passes(run_program(program, small_size(), {.directory = folder.path()}),
                     "is already there");
        CHECK(read_file(folder.path() / name) == "mine");
    }
    const ScratchDir folder;
    check_passes(run_program(program, small_size(), {.directory = folder.path()}),
                 "Wrote mandelbrot.png");
}

TEST_CASE("Oclgrind passes a picture with several rows of blocks") {
    NEEDS_OCLGRIND();
    check_clean(
        run_under_oclgrind(program, {"--width", "19", "--height", "96", "--iterations", "2"}));
}
