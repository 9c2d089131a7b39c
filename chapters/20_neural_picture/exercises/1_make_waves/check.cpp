#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t pixels, std::size_t pairs, float fastest) {
        Floats places = trials.random.integers<float>(2 * pixels, 0, 127);
        Floats frequencies = trials.random.integers<float>(2 * pairs, -100, 100);
        std::for_each(places.begin(), places.end(), [](float& place) { place /= 128; });
        std::for_each(frequencies.begin(), frequencies.end(),
                      [&](float& f) { f *= fastest / 100; });
        const Floats waves = tabulate<float>({pixels, 2 * pairs}, [&](auto pixel, auto col) {
            const double angle_over_pi =
                double{places[2 * pixel]} * frequencies[col / 2 * 2] +
                double{places[2 * pixel + 1]} * frequencies[col / 2 * 2 + 1];
            const double angle = angle_over_pi * std::acos(-1.0);
            return static_cast<float>(col % 2 == 0 ? std::sin(angle) : std::cos(angle));
        });
        trials.launch(
            {fmt::format("pixels = {} and pairs = {}", pixels, pairs),
             {pixels * pairs},
             {64},
             {input(places), input(frequencies), within(as_halves(output(waves, 2 * pairs)), 7e-4),
              value<cl_uint>(pixels), value<cl_uint>(pairs)}});
    };
    trial(5, 2, 1);
    trial(1, 2, 1);
    trial(11, 6, 40);
    trial(7, 3, 40);
    trial(4, 32, 40);
    trial(2, 128, 240);
    trial(trials.large(33), 2, 40);
}
