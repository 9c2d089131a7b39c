#include <algorithm>
#include <cmath>
#include <numeric>

#include <steps/error.hpp>
#include <steps/image.hpp>
#include <steps/random.hpp>

#include "18_heat/pictures.hpp"
#include "18_heat/split_plate.hpp"
#include "18_heat/tuned/rungs.hpp"
#include "demo/pictures/frames.hpp"
#include "image/pictures.hpp"
#include "patterns.hpp"
#include "support/features.hpp"

using namespace steps::test;
using namespace heat;

Chapter steps::test::chapter_under_test() {
    return {.name = "18_heat",
            // Every stage has a part: the steps are 4 + 4 + 1, a frame, and then 1 + 1.
            .small_run = {"--width", "11", "--height", "9", "--steps", "11"},
            .size_options = {"--width", "--height", "--steps", "--devices"},
            .huge_run = {"--width", "40000", "--height", "40000"}};
}

namespace {

const Words several_tiles{"--width", "67", "--height", "37", "--steps", "27"};

Plate random_plate(std::size_t width, std::size_t height) {
    return {width, height, steps::Random{18}.floats(width * height, 0, 1)};
}

/// Unlike the chapter's reference, this moves heat across each boundary between two cells.
std::vector<double> after_flows(const Plate& plate, std::size_t count) {
    std::vector<double> cells(plate.cells.begin(), plate.cells.end());
    for (; count > 0; --count) {
        const std::vector<double> before = cells;
        const auto flow = [&](std::size_t from, std::size_t to) {
            cells[from] -= (before[from] - before[to]) / 8;
            cells[to] += (before[from] - before[to]) / 8;
        };
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (i % plate.width > 0) {
                flow(i, i - 1);
            }
            if (i >= plate.width) {
                flow(i, i - plate.width);
            }
        }
    }
    return cells;
}

/// `count` queues on the lab's device, which must exchange halos as several devices do.
std::vector<steps::Lab> with_queues(const steps::Lab& lab, std::size_t count) {
    std::vector<steps::Lab> labs(count, lab);
    for (steps::Lab& one : labs) {
        one.queue = cl::CommandQueue{lab.context, lab.device};
    }
    return labs;
}

/// The setting in which PoCL has `count` devices. Their name changed in PoCL 4.
Setting on_pocl_devices(std::size_t count) {
    const bool is_old = steps::choose_device().getInfo<CL_DEVICE_NAME>().starts_with("pthread");
    std::string devices = "POCL_DEVICES=";
    for (std::size_t i = 0; i < count; ++i) {
        devices += std::string{i > 0 ? " " : ""} + (is_old ? "pthread" : "cpu");
    }
    return {.environment = {devices}};
}

}  // namespace

TEST_CASE("every rung and the reference spread heat at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    const std::vector<std::pair<std::size_t, std::size_t>> sizes{
        {1, 1},   {2, 3},    {3, 2},    {1, 70},   {70, 1},   {32, 32},
        {33, 31}, {120, 22}, {127, 29}, {248, 48}, {255, 57}, {509, 101}};
    for (const tuned::Rung& rung : tuned::ladder(lab)) {
        REQUIRE(static_cast<bool>(rung.launch));
        for (const auto& [width, height] : sizes) {
            const Plate plate = random_plate(width, height);
            INFO(rung.name, " at ", plate.width, " x ", plate.height);
            const std::vector<double> expected = after_flows(plate, rung.steps);
            const DevicePlate on_device = upload(lab, plate);
            rung.launch(on_device);
            const std::vector<float> got = lab.download<float>(on_device.next);
            const steps::Tolerance tolerance = tolerance_after(rung.steps);
            check_matches(steps::compare(got, expected, tolerance));
            check_matches(steps::compare(got, spread_on_cpu(plate, rung.steps), tolerance));
        }
    }
}

TEST_CASE("a plate takes any number of steps and gives the largest change of the last") {
    const steps::Lab lab{steps::choose_device()};
    Stages stages{lab};
    for (std::size_t count = 1; count <= 12; ++count) {
        INFO(count, " steps");
        const Plate start = count <= 10 ? random_plate(37, 35) : random_plate(1001, 2);
        DevicePlate plate = upload(lab, start);
        const float change = advance(stages, plate, count);
        const std::vector<double> before = after_flows(start, count - 1);
        const std::vector<double> after = after_flows(start, count);
        check_matches(steps::compare(download(lab, plate).cells, after, tolerance_after(count)));
        double largest = 0;
        for (std::size_t i = 0; i < after.size(); ++i) {
            largest = std::max(largest, std::abs(after[i] - before[i]));
        }
        CHECK(std::abs(change - largest) <= 2 * tolerance_after(count).absolute);
    }
}

TEST_CASE("bands on several queues give exactly the result of one") {
    const steps::Lab lab{steps::choose_device()};
    Stages stages{lab};
    for (const std::size_t bands : {2, 3, 5}) {
        for (const std::size_t height : {4 * bands, 4 * bands + 1, std::size_t{83}}) {
            INFO(height, " rows in ", bands, " bands");
            const Plate start = random_plate(37, height);
            DevicePlate whole = upload(lab, start);
            SplitPlate split{with_queues(lab, bands), start};
            for (const std::size_t count : {1, 4, 5, 43}) {
                CHECK(split.advance(count) == advance(stages, whole, count));
                check_matches(steps::compare(split.download().cells, download(lab, whole).cells));
            }
        }
    }
    CHECK_THROWS_AS(SplitPlate(with_queues(lab, 2), random_plate(9, 7)), steps::InputError);
}

TEST_CASE("two and three devices write the same picture as one") {
    NEEDS_POCL();
    const ScratchDir folder;
    for (const std::size_t count : {1, 2, 3}) {
        const std::string devices = std::to_string(count);
        const Words options{"--devices", devices, "--output", folder.text(devices + ".png")};
        check_passes(run_program("18_heat", join(several_tiles, options), on_pocl_devices(count)),
                     count == 1 ? "" : "ok    " + devices + " devices against one");
        CHECK(read_file(folder.path() / (devices + ".png")) == read_file(folder.path() / "1.png"));
    }
    check_refuses(run_program("18_heat", {"--height", "7", "--devices", "2"}, on_pocl_devices(2)),
                  2, "4 rows for each device");
}

TEST_CASE("more devices than there are and too long a side are refused") {
    check_refuses(run_program("18_heat", {"--devices", "1000"}), 3, "--devices 1000 needs");
    check_refuses(run_program("18_heat", {"--width", "1000001"}), 2, "limit of 1000000");
}

TEST_CASE("a plate stops at the step asked for or when it has settled") {
    check_passes(run_program("18_heat", chapter_under_test().small_run), "frames up to step 11:");
    const Run run = run_program("18_heat", {"--width", "9", "--height", "7", "--steps", "999999"});
    check_passes(run, "settled\n\nok    frames up to step 243:");
}

TEST_CASE("a picture becomes plates and comes back unchanged") {
    const steps::Image picture{16, 16, 3, steps::Random{18}.integers<cl_uchar>(768, 0, 255)};
    CHECK(paint(plates_of(picture)).pixels == picture.pixels);
}

TEST_CASE("the strip starts with the input and each colour spreads on its own") {
    const ScratchDir folder;
    steps::Image picture{9, 5, 3, std::vector<cl_uchar>(135)};
    picture.pixels[0] = 255;  // A red corner.
    picture.colour_profile = colour_profile();
    steps::save_image(folder.path() / "in.png", picture);
    check_passes(run_program("18_heat", {"--input", folder.text("in.png"), "--steps", "1",
                                         "--output", folder.text("out.png")}));

    steps::Image after = picture;  // 255 times the square roots of 6/8 and 1/8.
    after.pixels[0] = 221;
    after.pixels[3] = after.pixels[27] = 90;
    const steps::Image strip = steps::load_image(folder.path() / "out.png");
    CHECK(strip.pixels == demo::strip({picture, after}, 4).pixels);
    CHECK(strip.colour_profile == picture.colour_profile);
}

TEST_CASE("a bad input or output is refused") {
    const ScratchDir folder;
    check_refuses(run_program("18_heat", {"--input", folder.text("none.png")}), 2, "none.png");
    check_refuses(run_program("18_heat", {"--output", folder.text("out.gif")}), 2, ".png");
}

TEST_CASE("the typical mistake of each kernel fails and no picture is written") {
    const KernelCopy kernels;
    kernels.replace("18_heat/01_heat_step.cl", "height - 1) * width", "height - 2) * width");
    kernels.replace("18_heat/02_heat_tile.cl", "col < SIDE", "col < SIDE - 1");
    kernels.replace("18_heat/03_heat_leap.cl", "mirror(top + row, height)",
                    "clamp(top + row, 0, height - 1)");
    kernels.replace("18_heat/04_largest_change.cl", "fabs", "");
    kernels.replace("18_heat/tuned/mirror.cl", "-1 - i", "-i");
    const Run run = run_program(
        "18_heat",
        join(several_tiles, {"--kernel-dir", kernels.text(), "--output", kernels.text("out.png")}));
    for (const std::string name : {"heat_step", "heat_tile", "heat_leap", "largest_change",
                                   "columns_1", "columns_4", "solo_1", "solo_4"}) {
        check_fails(run, "WRONG " + name);
    }
    CHECK(!std::filesystem::exists(kernels.path() / "out.png"));
}

TEST_CASE("on a thin plate no rung reflects a cell that lies beyond the halo") {
    // Each reflection is an iteration of a loop, so such cells would take most of the time.
    NEEDS_OCLGRIND();  // It builds the changed kernels far faster.
    const KernelCopy kernels;
    for (const char* file : {"18_heat/03_heat_leap.cl", "18_heat/tuned/mirror.cl"}) {
        kernels.replace(file, "while (i < 0", R"(if (i > count + 4) printf("far"); while (i < 0)");
    }
    const Run run = run_under_oclgrind("18_heat", {"--width", "1", "--height", "1", "--steps", "1",
                                                   "--kernel-dir", kernels.text()});
    check_passes(run);
    CHECK_FALSE(contains(run.out, "far"));
}

TEST_CASE("a long thin plate needs no tiled stage for its frames and gets a shorter table") {
    // This heat_leap is wrong only for the real plate, whose warm cells all hold 0.45.
    const Run run = run_edited("03_heat_leap.cl", "= now[y * width + x]",
                               "= now[y * width + x] == 0.45f ? 0.0f : now[y * width + x]",
                               {"--width", "80000", "--height", "1", "--steps", "9"});
    check_passes(run, "frames up to step 9: all 80000 values match");
    CHECK(contains(run.out, "For each time step of 75000 x 1 cells"));
}

TEST_CASE("a stage that is wrong only on the real plate fails at the first frame") {
    check_fails(
        run_edited("03_heat_leap.cl", "= now[y * width + x]",
                   "= now[y * width + x] == 0.45f ? 0.0f : now[y * width + x]", several_tiles),
        "WRONG frames up to step 9:");
}

TEST_CASE("Oclgrind finds no race between tiles") {
    NEEDS_OCLGRIND();
    check_clean(run_under_oclgrind("18_heat", {"--width", "35", "--height", "53", "--steps", "6"},
                                   {"--max-wgsize", "16"}));
}
