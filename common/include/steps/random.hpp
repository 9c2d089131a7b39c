/// @file
/// Seeded test data. Constant inputs hide index mistakes; random ones expose them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace steps {

/// Gives the same values for the same seed on every system, which the standard library's
/// distributions do not promise.
class Random {
public:
    /// Starts the sequence that belongs to `seed`.
    explicit Random(std::uint32_t seed) : engine_{seed} {}

    /// `count` whole numbers from `low` to `high`, both included, stored as `T`.
    /// The range may hold at most 2^32 values.
    template <class T>
    std::vector<T> integers(std::size_t count, std::int64_t low, std::int64_t high) {
        const auto range = static_cast<std::uint64_t>(high - low + 1);
        std::vector<T> values(count);
        for (T& value : values) {
            value = static_cast<T>(low + static_cast<std::int64_t>((engine_() * range) >> 32U));
        }
        return values;
    }

    /// `count` floats from `low` to `high`.
    std::vector<float> floats(std::size_t count, float low, float high) {
        std::vector<float> values(count);
        for (float& value : values) {
            value = low + (high - low) * (static_cast<float>(engine_() >> 8U) * 0x1p-24F);
        }
        return values;
    }

private:
    std::mt19937 engine_;
};

}  // namespace steps
