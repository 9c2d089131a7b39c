#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    trials.allow_sub_groups();
    // Two sub-groups in each of two groups. Without their results, there is far more to read.
    const Target every_group_reduces{.global = 4 * 128, .passes = 4 * 8, .sub_group_reductions = 4};
    const auto trial = [&](std::size_t count, std::size_t group, const std::string& more) {
        // In one trial they are larger than anything that lies past the end of the buffer.
        const Ints values = count == 5
                                ? trials.random.integers<cl_int>(count, CL_INT_MAX - 99, CL_INT_MAX)
                                : trials.numbers<cl_int>(count, -999, 999);
        Ints smallest(divide_up(count, group), CL_INT_MAX);
        Ints result(count);
        for (std::size_t i = 0; i < count; ++i) {
            smallest[i / group] = std::min(smallest[i / group], values[i]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            result[i] = values[i] - smallest[i / group];
        }
        trials.launch({fmt::format("{} in groups of {}{}", label(count), group, more),
                       {count},
                       {group},
                       {input(values), output(result), value<cl_uint>(count)},
                       count == 128 ? std::optional{every_group_reduces} : std::nullopt});
    };
    // 65 leaves a last sub-group of one, at every sub-group size that is a power of two up to 64.
    for (const auto& [count, group] : std::vector<std::pair<std::size_t, std::size_t>>{
             {37, 19}, {1, 1}, {5, 3}, {128, 64}, {650, 65}, {trials.large(), 101}}) {
        trial(count, group, "");
    }
    for (const std::size_t lanes : {1, 8, 64}) {
        trials.choose_sub_group_size(lanes);
        trial(303, 101, fmt::format(" and sub-groups of {}", lanes));
    }
}
