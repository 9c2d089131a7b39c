#include "sweep.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include <fmt/format.h>

namespace bench {
namespace {

std::optional<double> speed_over_best_peer(const std::vector<Row>& rows) {
    std::optional<double> ours;
    std::optional<std::pair<bool, double>> best;  // Any library sorts before any copy.
    for (const Row& row : rows) {
        if (row.implementation == "steps") {
            ours = row.ms;
        } else if (!row.implementation.starts_with("steps")) {
            const std::pair peer{row.implementation.starts_with("copy"), row.ms};
            best = std::min(best.value_or(peer), peer);
        }
    }
    return ours && best ? std::optional{best->second / *ours} : std::nullopt;
}

}  // namespace

std::vector<Size> lengths_up_to(unsigned top) {
    std::vector<Size> lengths{{std::size_t{1} << top}};
    for (unsigned power = 16; power < top; power += 2) {
        const std::size_t length = std::size_t{1} << power;
        lengths.insert(lengths.end() - 1, {{length}, {length / 3 * 5 | 1U}});
    }
    return lengths;
}

std::string summaries(const std::vector<Result>& results) {
    std::map<std::string, std::multimap<double, std::string>> sizes_by_speed;
    for (const Result& result : results) {
        if (const std::optional<double> speed = speed_over_best_peer(result.outcome.rows)) {
            sizes_by_speed[result.name].emplace(*speed, result.size);
        }
    }
    std::string text;
    for (const auto& [name, sizes] : sizes_by_speed) {
        if (sizes.size() < 2) {
            continue;
        }
        double logs = 0;
        for (const auto& [speed, size] : sizes) {
            logs += std::log(speed);
        }
        text += fmt::format("  {:<14}{:>6}{:>9.2f}x{:>9.2f}x at {}\n", name, sizes.size(),
                            std::exp(logs / static_cast<double>(sizes.size())),
                            sizes.begin()->first, sizes.begin()->second);
    }
    return text.empty()
               ? text
               : fmt::format(
                     "\nOur speed divided by the fastest peer's\n  {:<14}{:>6}{:>10}{:>10}\n{}",
                     "case", "sizes", "mean", "worst", text);
}

}  // namespace bench
