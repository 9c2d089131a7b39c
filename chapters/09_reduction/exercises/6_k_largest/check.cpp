#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](const std::string& kind, const Ints& values, std::size_t k,
                           std::optional<TimeTarget> time = {}) {
        Ints largest = values;
        std::ranges::sort(largest, std::greater{});
        largest.resize(k);
        trials.plan({fmt::format("{} {} and k = {}", values.size(), kind, k),
                     {varied(input(values)), output(largest), value<cl_uint>(values.size()),
                      value<cl_uint>(k)},
                     time});
    };
    constexpr cl_int least = std::numeric_limits<cl_int>::min();
    constexpr cl_int most = std::numeric_limits<cl_int>::max();
    trial("values", trials.random.integers<cl_int>(37, -99, 99), 4);
    trial("value", {-7}, 1);
    trial("extreme values", {least, most, 0, least, most - 1, most}, 6);
    trial("values with many repeats", trials.random.integers<cl_int>(300, -60, -1), 13);
    trial("rising values",
          tabulate<cl_int>(1031, [](std::size_t i) { return static_cast<cl_int>(i); }), 5);
    // A work-item of a grid-stride loop meets all of the largest values, and some of them are
    // equal.
    Ints spaced = trials.random.integers<cl_int>(10'000, 0, 999);
    for (std::size_t i = 5; i < spaced.size(); i += 2048) {
        spaced[i] = i < 4096 ? 1000 : 1001;
    }
    trial("values, whose largest are 2048 places apart,", spaced, 4);
    trial("values", trials.random.integers<cl_int>(8000, least, most), 32,
          TimeTarget{.microseconds = 60, .copies = 2000});
}
