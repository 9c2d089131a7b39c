#include "reference.hpp"

#include <algorithm>
#include <cstdint>
#include <future>
#include <thread>

namespace adaptive_mandelbrot {
namespace {

cl_ushort escape_count(const Scene& scene, int x, int y) {
    constexpr std::int64_t two = std::int64_t{2} << fraction_bits;
    std::int64_t re = 0;
    std::int64_t im = 0;
    cl_ushort count = 0;
    for (; count < scene.iterations && re * re + im * im <= two * two; ++count) {
        const std::int64_t next_re = (re * re - im * im) >> fraction_bits;
        im = ((2 * re * im) >> fraction_bits) + (scene.top - y * scene.step);
        re = next_re + (scene.left + x * scene.step);
    }
    return count;
}

/// Blocks never overlap, so a block's border still holds true counts when its turn comes.
void subdivide(const Scene& scene, Block block, Drawing& drawing) {
    const auto count = [&](int x, int y) -> cl_ushort& {
        return drawing.counts[y * scene.width + x];
    };
    const int right = std::min(block.x + block.size, scene.width) - 1;
    const int bottom = std::min(block.y + block.size, scene.height) - 1;
    const cl_ushort corner = count(block.x, block.y);
    bool uniform = true;
    for (int x = block.x; x <= right; ++x) {
        uniform = uniform && count(x, block.y) == corner && count(x, bottom) == corner;
    }
    for (int y = block.y; y <= bottom; ++y) {
        uniform = uniform && count(block.x, y) == corner && count(right, y) == corner;
    }

    if (uniform) {
        for (int y = block.y; y <= bottom; ++y) {
            for (int x = block.x; x <= right; ++x) {
                count(x, y) = corner;
                drawing.cells[y / leaf_size * scene.cells_in_row() + x / leaf_size] =
                    static_cast<cl_ushort>(block.size);
            }
        }
    } else if (block.size > leaf_size) {
        const int size = block.size / split;
        for (int y = block.y; y <= bottom; y += size) {
            for (int x = block.x; x <= right; x += size) {
                subdivide(scene, {x, y, size}, drawing);
            }
        }
    }
}

}  // namespace

std::vector<cl_ushort> count_on_cpu(const Scene& scene) {
    std::vector<cl_ushort> counts(scene.pixels());
    const int threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    // Threads take rows in turn, because the rows in the middle cost the most.
    const auto count_rows = [&](int first) {
        for (int y = first; y < scene.height; y += threads) {
            for (int x = 0; x < scene.width; ++x) {
                counts[y * scene.width + x] = escape_count(scene, x, y);
            }
        }
    };
    std::vector<std::future<void>> workers(threads);
    for (int i = 0; i < threads; ++i) {
        workers[i] = std::async(std::launch::async, count_rows, i);
    }
    for (std::future<void>& worker : workers) {
        worker.get();
    }
    return counts;
}

Drawing subdivide_on_cpu(const Scene& scene, const std::vector<cl_ushort>& counts) {
    Drawing drawing{counts, std::vector<cl_ushort>(scene.cells())};
    for (const Block& block : root_blocks(scene)) {
        subdivide(scene, block, drawing);
    }
    return drawing;
}

}  // namespace adaptive_mandelbrot
