#include <algorithm>

#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    constexpr std::size_t group = 128;
    const auto trial = [&](std::size_t pieces, std::optional<Target> target) {
        const Ints in = trials.numbers<cl_int>(pieces * group, 0, 99);
        Ints out = in;
        for (auto piece = out.begin(); piece != out.end(); piece += group) {
            std::reverse(piece, piece + group);
        }
        trials.launch({label(in.size()), {in.size()}, {group}, {input(in), output(out)}, target});
    };
    trial(1, {});
    trial(divide_up(trials.large(300), group), {});
    // It takes that long to start the groups.
    trial(8, Target{.microseconds = 5, .method = Method::local_memory});
}
