#include "runner/mismatch.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace exercises {
namespace {

constexpr std::size_t most_rows = 6;
constexpr std::size_t most_cols = 8;
constexpr std::size_t page_width = 100;

/// The rows or columns that the grid shows.
struct Span {
    std::size_t first;
    std::size_t end;
};

/// Up to `most` out of `total`, with a little of what comes before `wanted`.
Span around(std::size_t wanted, std::size_t most, std::size_t total) {
    const std::size_t end = std::min(total, std::max(most, wanted + (most + 1) / 2));
    return {end - std::min(end, most), end};
}

std::string expected_cell(const Result& result, std::size_t i) {
    return fmt::format("{:.10g} ", result.expected[i]);
}

std::string got_cell(const Result& result, std::size_t i) {
    if (result.is_unwritten(i)) {
        return "-*";
    }
    return fmt::format("{:.10g}{}", result.got[i], result.is_wrong(i) ? '*' : ' ');
}

std::string draw_list(const Result& result, std::size_t first_wrong) {
    std::string text = fmt::format("    {:>6} {:>12} {:>14}\n", "index", "expected ", "got ");
    const Span span = around(first_wrong, most_cols, result.got.size());
    for (std::size_t i = span.first; i < span.end; ++i) {
        text += fmt::format("    {:>6} {:>12} {:>14}\n", i, expected_cell(result, i),
                            got_cell(result, i));
    }
    return text;
}

std::string draw_grid(const Result& result, std::size_t first_wrong) {
    const Span rows = around(first_wrong / result.cols, most_rows, result.got.size() / result.cols);
    std::size_t width = 4;
    for (std::size_t i = rows.first * result.cols; i < rows.end * result.cols; ++i) {
        width =
            std::max({width, expected_cell(result, i).size() + 1, got_cell(result, i).size() + 1});
    }
    const std::size_t fitting = std::min(most_cols, (page_width - 14) / (2 * width));
    const Span cols = around(first_wrong % result.cols, fitting, result.cols);

    const auto across = [&](const auto& cell_at) {
        std::string cells;
        for (std::size_t col = cols.first; col < cols.end; ++col) {
            cells += fmt::format("{:>{}}", cell_at(col), width);
        }
        return fmt::format("{:<10}", cells);
    };
    const std::string header = across([](std::size_t col) { return fmt::format("c{} ", col); });
    std::string text = fmt::format("{0:9} {1:<{2}}|  got\n{0:9}{3} | {3}\n", "", "expected",
                                   header.size(), header);
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        const std::size_t start = row * result.cols;
        text +=
            fmt::format("    r{:<4}{} | {}\n", row,
                        across([&](std::size_t col) { return expected_cell(result, start + col); }),
                        across([&](std::size_t col) { return got_cell(result, start + col); }));
    }
    return text;
}

}  // namespace

std::string describe_mismatch(const Result& result) {
    if (result.got.size() != result.expected.size()) {
        return fmt::format("Wrong length: {} has {} elements, not {}.\n", result.name,
                           result.got.size(), result.expected.size());
    }
    std::vector<std::size_t> wrong;
    bool any_unwritten = false;
    for (std::size_t i = 0; i < result.got.size(); ++i) {
        if (result.is_wrong(i)) {
            wrong.push_back(i);
            any_unwritten = any_unwritten || result.is_unwritten(i);
        }
    }
    if (wrong.empty()) {
        return "";
    }
    return fmt::format(
        "Wrong values in {}: {} of {} differ (* is wrong{}).\n{}{}", result.name, wrong.size(),
        result.got.size(), any_unwritten ? "; - is as it was before" : "",
        result.cols == 0 ? draw_list(result, wrong.front()) : draw_grid(result, wrong.front()),
        name_pattern(result, wrong));
}

}  // namespace exercises
