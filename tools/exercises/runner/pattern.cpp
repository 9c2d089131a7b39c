// The patterns that typical mistakes leave in a result.
#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>
#include <steps/poison.hpp>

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

/// Each wrong value is the poison, with the right one or something as small added to it.
bool is_added_to_poison(const Result& result, const Places& wrong) {
    return all(wrong, [&](std::size_t i) {
        const double before = result.before[i];
        if (before == steps::poison_byte) {
            return wrong.size() > 4 && result.got[i] == std::fmod(before + result.expected[i], 256);
        }
        return std::abs(before) > 1e8 && std::abs(result.got[i] - before) < 0.01 * std::abs(before);
    });
}

/// Says so if exactly the top left corner of a matrix was written; `wrong` were not.
std::string name_corner(const Result& result, const Places& wrong) {
    const std::size_t cols = result.cols;
    if (cols == 0 || wrong.front() == 0) {
        return "";
    }
    const std::size_t rows = result.got.size() / cols;
    const std::size_t width = std::min(wrong.front(), cols);
    std::size_t height = 0;
    while (height < rows && !result.is_wrong(height * cols)) {
        ++height;
    }
    // A few bytes are right by chance, since the poison is one of only 256 values.
    const std::size_t outside = result.got.size() - width * height;
    if (10 * wrong.size() < 9 * outside ||
        !all(wrong, [&](std::size_t i) { return i % cols >= width || i / cols >= height; })) {
        return "";
    }
    const auto is_rounded = [](std::size_t length, std::size_t from) {
        return length >= from && length < from + 16;
    };
    const bool swapped =
        (height == rows && is_rounded(width, rows)) || (width == cols && is_rounded(height, cols));
    return fmt::format(
        "Pattern: only the first {} of {} rows and {} of {} columns were written. {}\n", height,
        rows, width, cols,
        swapped ? "Most likely dimensions 0 and 1 are swapped: the range and the kernel must agree "
                  "on which is the column."
                : "The range or the bounds check is too small.");
}

}  // namespace

std::string name_pattern(const Result& result, const Places& wrong) {
    const bool unwritten = all(wrong, [&](std::size_t i) { return result.is_unwritten(i); });
    const std::string those = unwritten ? " Those elements were never written." : "";
    if (result.got == result.before) {
        return "Pattern: never written. Nothing was stored in it.\n";
    }
    if (!unwritten && is_added_to_poison(result, wrong)) {
        return fmt::format(
            "Pattern: added to the poison. An output does not start at 0: the checker fills it "
            "with {:.10g}, and += adds to that. Add up in a variable and store it once, or clear "
            "the output first.\n",
            result.before[wrong.front()]);
    }
    if (is_transposed(result)) {
        return "Pattern: transposed. Rows and columns are swapped; element (row, col) is at "
               "row * cols + col.\n";
    }
    if (is_only_border(result, wrong)) {
        return "Pattern: only the border is wrong." + those + '\n';
    }
    if (std::string corner = name_corner(result, wrong); unwritten && !corner.empty()) {
        return corner;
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
