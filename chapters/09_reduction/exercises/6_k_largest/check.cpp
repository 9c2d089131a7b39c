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
    // One work-item of a grid-stride loop meets many of the largest values, whatever power of two
    // its stride is. Some of them are equal.
    Ints spaced = trials.random.integers<cl_int>(10'000, 0, 999);
    for (std::size_t i = 0; i < spaced.size(); i += 256) {
        spaced[i + 5] = 1000 + std::countr_zero(i);
    }
    trial("values, whose largest are multiples of 256 places apart,", spaced, 17);
    trial("values", trials.random.integers<cl_int>(8000, least, most), 32,
          TimeTarget{.microseconds = 60, .copies = 2000});
}
