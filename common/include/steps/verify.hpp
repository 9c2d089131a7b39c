/// @file
/// Comparing a device's result with a reference, and the verdict that ends every run.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <steps/poison.hpp>

namespace steps {

/// The outcome of one comparison.
struct Check {
    bool passed = false;  ///< True if the result is right.
    std::string detail;   ///< How many values match, or where the first wrong one is.
};

/// How far a float may be from its reference: `absolute + relative * |reference|`.
struct Tolerance {
    double relative = 0;  ///< A share of the reference value.
    double absolute = 0;  ///< For sums, whose terms can cancel to leave a tiny reference.
};

/// The relative error that `roundings` float operations in a row can build up. Each adds at most
/// one part in 2^23, whichever way the device rounds, and whether or not it fuses them.
constexpr double rounding_error(std::size_t roundings) {
    return static_cast<double>(roundings) * 0x1p-23;
}

/// @cond
namespace detail {

struct Mismatches {
    std::size_t count = 0;
    std::size_t poisoned = 0;
    std::size_t first = 0;
    double first_got = 0;
    double first_expected = 0;
};

Check summarise(const Mismatches& wrong, std::size_t total, std::size_t cols);
Check sizes_differ(std::size_t got, std::size_t expected);

template <class T, class Reference, class Matches>
Check compare(const std::vector<T>& got, const std::vector<Reference>& expected, std::size_t cols,
              Matches matches) {
    if (got.size() != expected.size()) {
        return sizes_differ(got.size(), expected.size());
    }
    Mismatches wrong;
    for (std::size_t i = 0; i < got.size(); ++i) {
        if (matches(got[i], expected[i])) {
            continue;
        }
        if (wrong.count++ == 0) {
            wrong.first = i;
            wrong.first_got = static_cast<double>(got[i]);
            wrong.first_expected = static_cast<double>(expected[i]);
        }
        wrong.poisoned += got[i] == poison_value<T>() ? 1 : 0;
    }
    return summarise(wrong, got.size(), cols);
}

}  // namespace detail
/// @endcond

/// Compares exactly. Given `cols`, a mismatch is placed by row and column rather than by index.
template <class T>
Check compare(const std::vector<T>& got, const std::vector<T>& expected, std::size_t cols = 0) {
    return detail::compare(got, expected, cols, [](T a, T b) { return a == b; });
}

/// Compares floats with a reference in double precision. NaN never passes.
Check compare(const std::vector<float>& got, const std::vector<double>& expected,
              Tolerance tolerance, std::size_t cols = 0);

/// Collects a run's checks, and prints its last line.
class Verdict {
public:
    /// Prints one line for `check`, and remembers it.
    void add(std::string_view label, const Check& check);

    /// Names any files that came from `--kernel-dir`, prints `PASS` or `FAIL`, and returns the
    /// exit code. A run that checked nothing fails. Throws EnvironmentError, as finish_output()
    /// does, if the output could not be written.
    [[nodiscard]] int finish() const;

private:
    std::size_t checks_ = 0;
    std::string first_failure_;
};

}  // namespace steps
