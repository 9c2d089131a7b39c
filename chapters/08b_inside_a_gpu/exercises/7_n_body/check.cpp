#include "runner/check.hpp"

using namespace exercises;

Floats accelerations_of(const Floats& bodies) {
    return tabulate<float>({bodies.size() / 4, 4}, [&](std::size_t i, std::size_t axis) {
        double sum = 0;
        for (std::size_t j = 0; axis < 3 && j < bodies.size() / 4; ++j) {
            const auto apart = [&](std::size_t along) {
                return static_cast<double>(bodies[4 * j + along] - bodies[4 * i + along]);
            };
            const double squared = apart(0) * apart(0) + apart(1) * apart(1) + apart(2) * apart(2);
            sum +=
                static_cast<double>(bodies[4 * j + 3]) * apart(axis) / std::pow(squared + 1, 1.5);
        }
        return static_cast<float>(sum);
    });
}

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<TimeTarget> time) {
        Floats bodies = halved(trials.random.integers<float>(4 * count, -12, 12));
        for (std::size_t i = 0; i < count; ++i) {
            bodies[4 * i + 3] = std::abs(bodies[4 * i + 3]) + 0.5F;
        }
        trials.plan(
            {fmt::format("{} bod{}", count, count == 1 ? "y" : "ies"),
             {varied(as_float4s(input(bodies))),
              within(as_float4s(output(accelerations_of(bodies), 4)), 1e-4), value<cl_uint>(count)},
             time});
    };
    for (const std::size_t count : {5U, 1U, 64U, 71U}) {
        trial(count, {});
    }
    trial(300, TimeTarget{.microseconds = 14});
}
