#include "scene.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/image.hpp>
#include <steps/sizes.hpp>

namespace adaptive_mandelbrot {

std::size_t Scene::pixels() const {
    return steps::element_count(height, width);
}

std::size_t Scene::cells_in_row() const {
    return steps::divide_up(width, leaf_size);
}

std::size_t Scene::cells() const {
    return cells_in_row() * steps::divide_up(height, leaf_size);
}

Scene make_scene(std::size_t width, std::size_t height, std::size_t iterations) {
    if (width == 0 || height == 0 || width > steps::max_pixels / height) {
        throw steps::InputError{fmt::format("{} x {} is outside the limit of 1 to {} pixels", width,
                                            height, steps::max_pixels)};
    }
    if (iterations == 0 || iterations > max_iterations) {
        throw steps::InputError{fmt::format("--iterations {} is outside the limit of 1 to {}",
                                            iterations, max_iterations)};
    }
    // At most 3.2 across and 2.4 down, around -0.7. No z then passes 7, and an int holds up to 8.
    constexpr cl_int tenth = (1 << fraction_bits) / 10;
    Scene scene{.width = static_cast<cl_int>(width),
                .height = static_cast<cl_int>(height),
                .iterations = static_cast<cl_int>(iterations)};
    scene.step = std::min(32 * tenth / scene.width, 24 * tenth / scene.height);
    scene.left = -7 * tenth - (scene.width - 1) * scene.step / 2;
    scene.top = (scene.height - 1) * scene.step / 2;
    return scene;
}

std::vector<Block> root_blocks(const Scene& scene) {
    std::vector<Block> blocks;
    for (cl_int y = 0; y < scene.height; y += root_size) {
        for (cl_int x = 0; x < scene.width; x += root_size) {
            blocks.push_back({x, y, root_size});
        }
    }
    return blocks;
}

}  // namespace adaptive_mandelbrot
