#include "inspect/report/text.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inspect/report/findings.hpp"

namespace inspect {
namespace {

constexpr std::size_t leading_findings = 5;
constexpr std::size_t page_width = 100;

std::string wrapped(const std::string& sentences) {
    std::istringstream words{sentences};
    std::string text;
    std::string line = "   ";
    for (std::string word; words >> word;) {
        if (line.size() + 1 + word.size() > page_width) {
            text += std::exchange(line, "   ") + '\n';
        }
        line += ' ' + word;
    }
    return text + line + '\n';
}

std::string short_place(const Line& line) {
    return fmt::format("{}:{}", std::filesystem::path{line.file}.filename().string(), line.number);
}

using Ranked = std::pair<const Kernel*, Finding>;

/// Removes from `rest` the findings that would only repeat `told`, and says where they are.
std::string take_repetitions(const Ranked& told, std::vector<Ranked>& rest) {
    const Finding& first = told.second;
    std::vector<std::string> places;
    std::erase_if(rest, [&](const Ranked& other) {
        const Finding& finding = other.second;
        const bool same_line = finding.where == first.where;
        const bool repeats = finding.cause == first.cause ||
                             (same_line && finding.cure == first.cure && other.first != told.first);
        const std::string place =
            same_line ? "in " + other.first->title : "at " + short_place(finding.where);
        if (repeats && std::find(places.begin(), places.end(), place) == places.end()) {
            places.push_back(place);
        }
        return repeats;
    });
    return places.empty() ? "" : wrapped(fmt::format("Likewise {}.", fmt::join(places, ", ")));
}

std::string costliest_lines(const std::vector<Kernel>& kernels) {
    std::vector<Ranked> all;
    for (const Kernel& kernel : kernels) {
        for (const Finding& finding : findings(kernel)) {
            all.emplace_back(&kernel, finding);
        }
    }
    if (all.empty()) {
        return "No line wastes much: accesses are near their ideal, and warps stay together.\n";
    }
    std::sort(all.begin(), all.end(), [](const Ranked& a, const Ranked& b) {
        return costs_more(a.second, b.second) ||
               (!costs_more(b.second, a.second) && a.first < b.first);
    });
    std::string text = "The lines that would waste most on a GPU\n";
    for (std::size_t rank = 1; rank <= leading_findings && !all.empty(); ++rank) {
        const Ranked next = all.front();
        all.erase(all.begin());
        const auto& [kernel, finding] = next;
        text +=
            fmt::format("\n{}. In {}\n{}{}{}{}", rank, kernel->title, finding.where.quoted(),
                        wrapped(finding.cause), wrapped(finding.cure), take_repetitions(next, all));
    }
    return text;
}

std::string cost_cells(const Site& site) {
    const Totals& totals = site.totals;
    if (site.access == Access::barrier) {
        return "";
    }
    return fmt::format("{:>7}{:>7} {}", brief(totals.mean(totals.cost)),
                       brief(totals.mean(totals.ideal)), unit_of(site.access));
}

/// A branch that seldom splits a warp costs little, and is left to the CSV file.
std::string table(const Kernel& kernel) {
    std::vector<const Row*> rows;
    std::size_t place_width = 4;
    std::size_t array_width = 5;
    for (const Row& row : kernel.rows) {
        if (row.site.access != Access::branch ||
            ratio(row.site.totals.cost, row.site.totals.requests) > 1.05) {
            rows.push_back(&row);
            place_width = std::max(place_width, short_place(row.line).size());
            array_width = std::max(array_width, row.site.array.size());
        }
    }
    const auto format_row = [&](const auto&... cells) {
        return fmt::format("  {0} {1:<{7}}  {2:<13}  {3:<{8}}{4:>10}{5:>7}{6}\n", cells...,
                           place_width, array_width);
    };
    const std::vector<Finding> found = findings(kernel);
    std::string text =
        format_row(' ', "line", "access", "array", "requests", "lanes", "   cost  ideal");
    for (const Row* row : rows) {
        const Totals& totals = row->site.totals;
        const bool marked = std::any_of(found.begin(), found.end(),
                                        [&](const Finding& finding) { return finding.row == row; });
        text += format_row(marked ? '!' : ' ', short_place(row->line), name_of(row->site.access),
                           row->site.array, grouped(totals.requests),
                           brief(totals.mean(totals.lanes)), cost_cells(row->site));
    }
    return rows.empty() ? "" : text;
}

}  // namespace

std::string text_report(const std::vector<Kernel>& kernels) {
    const bool has_counts = std::any_of(kernels.begin(), kernels.end(),
                                        [](const Kernel& k) { return k.profile.groups > 0; });
    std::string text = has_counts ? costliest_lines(kernels) : "";
    for (const Kernel& kernel : kernels) {
        text += fmt::format("\nKernel {}, at {}\n", kernel.title,
                            kernel.source.line_at(kernel.profile.place).where());
        for (const std::string& sentence : kernel.summary()) {
            text += wrapped(sentence);
        }
        text += table(kernel);
    }
    if (has_counts) {
        text +=
            "\nLanes, cost and ideal are means for one request of a warp. A ! marks a costly "
            "line.\n";
    }
    return text;
}

}  // namespace inspect
