#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    constexpr std::size_t group = 128;
    const auto trial = [&](std::size_t pieces, std::optional<Target> target) {
        const Ints in = trials.numbers<cl_int>(pieces * group, 0, 99);
        // With AVX-512, PoCL 3.1 and 6.0 compile this shuffle wrongly if the factor is 3, 5 or 7.
        const Ints out = tabulate<cl_int>(
            in.size(), [&](std::size_t i) { return in[i / group * group + 13 * i % group]; });
        trials.launch({label(in.size()), {in.size()}, {group}, {input(in), output(out)}, target});
    };
    trial(1, {});
    trial(divide_up(trials.large(300), group), {});
    // A piece is 16 sectors to read and 16 to write. It takes 5 µs to start the groups.
    trial(8, Target{.sectors = 8 * 32, .microseconds = 5, .method = Method::local_memory});
}
