// The patterns that typical mistakes leave in a result.
#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "runner/mismatch.hpp"

namespace exercises {
namespace {

using Places = std::vector<std::size_t>;

bool all(const Places& places, const std::function<bool(std::size_t)>& holds) {
    return std::all_of(places.begin(), places.end(), holds);
}

/// Rows and columns can be swapped where the kernel writes, or where it reads.
bool is_transposed(const Result& result) {
    if (result.cols == 0) {
        return false;
    }
    const std::size_t rows = result.got.size() / result.cols;
    bool in_writing = true;
    bool in_reading = true;
    for (std::size_t i = 0; i < result.got.size(); ++i) {
        const std::size_t swapped = i % result.cols * rows + i / result.cols;
        in_writing = in_writing && result.got[swapped] == result.expected[i];
        in_reading = in_reading && result.got[i] == result.expected[swapped];
    }
    return in_writing || in_reading;
}

bool is_only_border(const Result& result, const Places& wrong) {
    const std::size_t cols = result.cols;
    const std::size_t rows = cols == 0 ? 0 : result.got.size() / cols;
    return rows > 2 && cols > 2 && all(wrong, [&](std::size_t i) {
               return i < cols || i / cols == rows - 1 || i % cols == 0 || i % cols == cols - 1;
           });
}

/// Right up to a point and wrong from there on, but for a few that match by chance.
bool is_only_tail(const Result& result, const Places& wrong) {
    const std::size_t tail = result.got.size() - wrong.front();
    return wrong.front() > std::max<std::size_t>(1, result.cols) && 4 * wrong.size() >= 3 * tail;
}

bool is_shifted(const Result& result) {
    const std::vector<double>& got = result.got;
    const std::vector<double>& expected = result.expected;
    return got.size() > 8 && (std::equal(got.begin() + 1, got.end(), expected.begin()) ||
                              std::equal(expected.begin() + 1, expected.end(), got.begin()));
}

}  // namespace

std::string name_pattern(const Result& result, const Places& wrong) {
    const bool unwritten = all(wrong, [&](std::size_t i) { return result.is_unwritten(i); });
    const std::string those = unwritten ? " Those elements were never written." : "";
    if (result.got == result.before) {
        return "Pattern: never written. Nothing was stored in it.\n";
    }
    if (is_transposed(result)) {
        return "Pattern: transposed. Rows and columns are swapped; element (row, col) is at "
               "row * cols + col.\n";
    }
    if (is_only_border(result, wrong)) {
        return "Pattern: only the border is wrong." + those + '\n';
    }
    if (is_shifted(result)) {
        return "Pattern: shifted by one place. Look for an index that is off by one.\n";
    }
    if (is_only_tail(result, wrong)) {
        return fmt::format("Pattern: only the tail is wrong, from element {} on.{}\n",
                           wrong.front(), those);
    }
    if (all(wrong, [&](std::size_t i) { return std::isnan(result.got[i]); })) {
        return "Pattern: not a number. Look for 0 / 0, or a variable that was never set.\n";
    }
    return unwritten ? "Pattern: the wrong elements were never written.\n" : "";
}

}  // namespace exercises
