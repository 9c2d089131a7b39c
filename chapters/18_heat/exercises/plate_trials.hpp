// The trials of stages 1 to 3. It has no `#pragma once`, because each check.cpp that includes it is
// compiled inside a namespace of its own.

/// `cells` after `count` steps. It is exact if their values have few bits.
inline Floats spread(Floats cells, Shape shape, int count) {
    for (; count > 0; --count) {
        cells = tabulate<float>(shape, [&](std::size_t row, std::size_t col) {
            const std::size_t i = row * shape.cols + col;
            const float left = cells[col > 0 ? i - 1 : i];
            const float right = cells[col + 1 < shape.cols ? i + 1 : i];
            const float above = cells[row > 0 ? i - shape.cols : i];
            const float below = cells[row + 1 < shape.rows ? i + shape.cols : i];
            return cells[i] / 2 + (left + right + above + below) / 8;
        });
    }
    return cells;
}

/// Tries a kernel that takes `count` steps, in groups of 16 x 16 that each write `tile` x `tile`
/// cells. A trial of four whole tiles is held to `target`. A kernel that shares through local
/// memory is then tried with a smaller GROUP, as the project builds it for a small device.
inline void try_plates(Trials& trials, int count, std::size_t tile, const Target& target) {
    std::size_t group = 16;
    const auto trial = [&](Shape shape, const Floats& now, std::optional<Target> costs,
                           double tolerance = 0) {
        trials.launch(
            {label(shape),
             {group * divide_up(shape.cols, tile), group * divide_up(shape.rows, tile)},
             {group, group},
             {input(now), within(output(spread(now, shape, count), shape.cols), tolerance),
              value<cl_int>(shape.cols), value<cl_int>(shape.rows)},
             costs});
    };
    const auto fractions = [&](Shape shape) {
        Floats cells = trials.random.integers<float>(shape.count(), 0, 64);
        std::ranges::transform(cells, cells.begin(), [](float cell) { return cell / 64; });
        return cells;
    };

    // One hot cell in a corner and one inside, whose results are whole and easy to follow by eye.
    Floats two_hot(4 * 6);
    two_hot[0] = two_hot[2 * 6 + 3] = count == 1 ? 64 : 4096;
    trial({4, 6}, two_hot, {});

    // The project's temperatures use all the bits of a float.
    trial({9, 1}, tabulate<float>(9, [](auto i) { return 1 / static_cast<float>(i + 3); }), {},
          1e-6);

    std::vector<Shape> shapes{{1, 1}, {2, 3}, {1, tile + 1}, {tile + 3, tile + 5}};
    if (trials.large(0) > 0) {  // Only for a real device.
        shapes.insert(shapes.end(), {{263, 257}, {1, trials.large()}, {trials.large(), 1}});
    }
    for (const Shape shape : shapes) {
        trial(shape, fractions(shape), {});
    }
    const Shape four_tiles{2 * tile, 2 * tile};
    trial(four_tiles, fractions(four_tiles), target);

    if (target.method == Method::local_memory) {
        group /= 4;
        tile /= 4;
        trials.define("GROUP", group);
        trial({11, 13}, fractions({11, 13}), {});
    }
}
