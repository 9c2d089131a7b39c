// The random data of trials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steps/random.hpp>

namespace exercises {

/// Gives each check the same numbers on every machine.
class TrialRandom {
public:
    /// `count` whole numbers from `low` to `high`, both included.
    template <class T>
    std::vector<T> integers(std::size_t count, std::int64_t low, std::int64_t high) {
        std::vector<T> values = random_.integers<T>(count, low, high);
        // Each is a prime, so that an index which wraps at 2^16 finds another value. They differ,
        // so that a long sum of digits times numbers does not drift and overflow.
        const std::size_t period = high - low < 256 ? 127 : 1009;
        for (std::size_t i = fresh_values; repeats_ && i < count; ++i) {
            values[i] = values[i - period];
        }
        return values;
    }

    /// From now on a long array repeats itself, and so packs into a small part of its size.
    void repeat() { repeats_ = true; }

private:
    static constexpr std::size_t fresh_values = 2048;

    steps::Random random_{1};
    bool repeats_ = false;
};

}  // namespace exercises
