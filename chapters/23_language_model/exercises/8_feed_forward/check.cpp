#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t width, std::size_t inner, std::optional<TimeTarget> target,
                           bool is_extreme = false) {
        const auto small_digits = [&](std::size_t count) {
            const Floats digits = trials.digits<float>(count);
            return tabulate<float>(count, [&](auto i) { return digits[i] / 64; });
        };
        Floats x = halved(trials.digits<float>(width));
        const Floats gains = halved(trials.random.integers<float>(width, 1, 3));
        Floats gate = small_digits(inner * width);
        const Floats up = small_digits(inner * width);
        const Floats down = small_digits(width * inner);
        // So small an x needs the 1e-5, and this first row makes a `g` that is too large for exp.
        for (std::size_t i = 0; i < width && is_extreme; ++i) {
            x[i] /= 1024;
            gate[i] = x[i] < 0 ? -32.0F : 32.0F;
        }

        const float mean = product(x, x, width)[0] / static_cast<float>(width);
        const Floats normed = tabulate<float>(
            width, [&](auto i) { return x[i] / std::sqrt(mean + 1e-5F) * gains[i]; });
        const Floats g = product(gate, normed, width);
        const Floats u = product(up, normed, width);
        const Floats gated =
            tabulate<float>(inner, [&](auto i) { return g[i] / (1 + std::exp(-g[i])) * u[i]; });
        const Floats change = product(down, gated, inner);
        const Floats out = tabulate<float>(width, [&](auto i) { return x[i] + change[i]; });
        trials.plan(
            {fmt::format("width = {} and inner = {}{}", width, inner,
                         is_extreme ? ", with a tiny x and one large g" : ""),
             {varied(input(x)), input(gains), bfloat16s(gate), bfloat16s(up), bfloat16s(down),
              within(output(out), 2e-4), value<cl_uint>(width), value<cl_uint>(inner)},
             target});
    };
    trial(32, 32, {});
    trial(288, 32, {});
    trial(32, 96, {}, true);
    trial(192, 512, TimeTarget{.microseconds = 13});
}
