#include "demo.hpp"

#include <numeric>

#include <steps/system.hpp>

#include "demo/ladder.hpp"
#include "pictures.hpp"
#include "reference.hpp"

namespace adaptive_mandelbrot {
namespace {

namespace fs = std::filesystem;

/// The cells are checked only if `expected` has any.
steps::Check check_drawing(const Scene& scene, const Drawing& got, const Drawing& expected) {
    steps::Check pixels = steps::compare(got.counts, expected.counts, scene.width);
    const steps::Check cells = steps::compare(got.cells, expected.cells, scene.cells_in_row());
    if (pixels.passed && !cells.passed && !expected.cells.empty()) {
        return {false, "in the map of blocks, " + cells.detail};
    }
    return pixels;
}

void print_shortcut(const Drawing& adaptive, const Drawing& per_pixel) {
    const auto computed = std::count(adaptive.cells.begin(), adaptive.cells.end(), 0);
    const std::size_t differing =
        std::inner_product(adaptive.counts.begin(), adaptive.counts.end(), per_pixel.counts.begin(),
                           std::size_t{0}, std::plus{}, std::not_equal_to{});
    fmt::print("Filled without computing: {} of {} cells of {} x {} pixels\n",
               adaptive.cells.size() - computed, adaptive.cells.size(), leaf_size, leaf_size);
    fmt::print("Different from the per-pixel picture: {} of {} pixels\n", differing,
               adaptive.counts.size());
}

/// set.png gives set-blocks.png.
fs::path blocks_path(const fs::path& output) {
    return (output.parent_path() / output.stem()).concat("-blocks.png");
}

}  // namespace

void worked_example(demo::Run& run, Mode mode) {
    const Scene scene = make_scene(25, 17, 50);  // Small enough to print.
    Canvas canvas{run.lab, scene};
    const steps::Check check = run.attempt("the worked example", [&] {
        if (mode == Mode::device) {
            canvas.draw_by_device_enqueue();
        } else {
            canvas.draw_by_levels();
        }
        return check_drawing(scene, canvas.download(),
                             subdivide_on_cpu(scene, count_on_cpu(scene)));
    });
    const std::vector<cl_ushort> counts = canvas.download().counts;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const char* pixel = counts[i] == scene.iterations ? "##" : counts[i] > 5 ? "++" : " .";
        fmt::print("{}{}", i % scene.width == 0 ? "\n" : "", pixel);
    }
    fmt::print("\n\n");
    run.verdict.add("worked example", check);
}

std::optional<Drawing> compare_methods(demo::Run& run, Mode mode, const Scene& scene) {
    const Drawing exact{
        steps::with_progress("Drawing on the CPU", [&] { return count_on_cpu(scene); })};
    const Drawing expected = subdivide_on_cpu(scene, exact.counts);
    demo::Ladder ladder{
        run,
        {.title = fmt::format("{} x {} pixels, up to {} iterations; ms is by the wall clock",
                              scene.width, scene.height, scene.iterations),
         .work = 1000 * static_cast<double>(scene.pixels()),  // For millions a second.
         .unit = "Mpixel/s",
         .details = fmt::format("{:>9}{:>10}{:>9}{:>12}", "launches", "enqueues", "refused",
                                "kernel ms")}};

    Canvas canvas{run.lab, scene};
    const auto climb = [&](const std::string& name, const Drawing& reference, auto draw) {
        Effort effort;
        std::vector<double> kernel_ms;  // The first is the warm-up.
        const auto measure = [&] {
            effort = draw();
            kernel_ms.push_back(effort.kernel_ms);
            return effort.wall_ms;
        };
        const auto test = [&] {
            effort = draw();
            return check_drawing(scene, canvas.download(), reference);
        };
        const auto details = [&] {
            const double ms = kernel_ms.size() < 2
                                  ? effort.kernel_ms
                                  : steps::median({kernel_ms.begin() + 1, kernel_ms.end()});
            return fmt::format("{:>9}{:>10}{:>9}{:>12.3f}", effort.launches, effort.enqueued,
                               effort.refused, ms);
        };
        ladder.climb({.name = name, .tests = {{"", test}}, .measure = measure, .details = details});
    };
    climb("per pixel", exact, [&] { return canvas.draw_per_pixel(); });
    climb("host levels", expected, [&] { return canvas.draw_by_levels(); });
    if (mode == Mode::device) {
        climb("device enqueue", expected, [&] { return canvas.draw_by_device_enqueue(); });
    }
    ladder.print();
    Drawing drawing = canvas.download();
    print_shortcut(drawing, exact);
    return ladder.is_right() ? std::optional{std::move(drawing)} : std::nullopt;
}

std::optional<fs::path> choose_output(const fs::path& given, const Scene& scene) {
    fs::path output = given.empty() ? "mandelbrot.png" : given;
    try {
        for (const fs::path& file : {output, blocks_path(output)}) {
            steps::check_output(file, scene.width, scene.height);
            if (given.empty() && fs::exists(file)) {
                throw steps::InputError{
                    fmt::format("{} is already there. To replace it, add --output mandelbrot.png",
                                steps::to_text(file))};
            }
        }
        return output;
    } catch (const steps::InputError& error) {
        if (!given.empty()) {
            throw;
        }
        fmt::print("No pictures will be saved: {}\n", error.what());
        return std::nullopt;
    }
}

void save(const fs::path& output, const Scene& scene, const Drawing& drawing) {
    steps::save_image(output, paint_set(scene, drawing));
    steps::save_image(blocks_path(output), paint_blocks(scene, drawing));
    fmt::print("Wrote {} and {}\n", steps::to_text(output), steps::to_text(blocks_path(output)));
}

}  // namespace adaptive_mandelbrot
