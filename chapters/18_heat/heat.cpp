#include "heat.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/error.hpp>

#include "internal/launch.hpp"

namespace heat {

void require_plates(const cl::Device& device, std::size_t width, std::size_t height,
                    std::size_t copies) {
    if (std::max(width, height) > max_side) {
        throw steps::InputError{fmt::format("a plate of {} x {} has a side over the limit of {}",
                                            width, height, max_side)};
    }
    const std::uint64_t bytes = steps::element_count(height, width) * std::uint64_t{sizeof(float)};
    steps::require_room(device, std::vector<std::uint64_t>(copies, bytes));
}

std::vector<double> spread_on_cpu(const Plate& plate, std::size_t count) {
    const std::size_t width = plate.width;
    std::vector<double> now(plate.cells.begin(), plate.cells.end());
    std::vector<double> next(now.size());
    for (std::size_t step = 0; step < count; ++step) {
        for (std::size_t y = 0; y < plate.height; ++y) {
            const double* row = &now[y * width];
            const double* above = y > 0 ? row - width : row;
            const double* below = y + 1 < plate.height ? row + width : row;
            const auto update = [&](std::size_t x, double left, double right) {
                next[y * width + x] = row[x] / 2 + (left + right + above[x] + below[x]) / 8;
            };
            // The two ends stand apart, so that the compiler can use vectors for the rest.
            for (std::size_t x = 1; x + 1 < width; ++x) {
                update(x, row[x - 1], row[x + 1]);
            }
            for (const std::size_t x : {std::size_t{0}, width - 1}) {
                update(x, row[x > 0 ? x - 1 : x], row[x + 1 < width ? x + 1 : x]);
            }
        }
        std::swap(now, next);
    }
    return now;
}

cl::Event launch(const steps::Lab& lab, Fitted& rung, const cl::Buffer& now, const cl::Buffer& next,
                 std::size_t width, std::size_t height) {
    const Tiling& tile = rung.tiling;
    const cl::NDRange range{steps::divide_up(width, tile.cells_across) * tile.items_across,
                            steps::divide_up(height, tile.cells_down) * tile.items_down};
    return steps::launch(lab.queue, rung.kernel, range, {tile.items_across, tile.items_down}, now,
                         next, static_cast<cl_int>(width), static_cast<cl_int>(height));
}

std::vector<float> changes_by_group(const steps::Lab& lab, Fitted& stage, const cl::Buffer& before,
                                    const cl::Buffer& after, std::size_t count) {
    const std::size_t group = stage.tiling.items_across;
    const cl::Buffer largest = lab.output<float>(steps::divide_up(count, group), "largest");
    steps::launch(lab.queue, stage.kernel, {steps::round_up(count, group)}, {group}, before, after,
                  largest, static_cast<cl_uint>(count));
    return lab.download<float>(largest);
}

}  // namespace heat
