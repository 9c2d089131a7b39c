#include "inspect/report/trace.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "inspect/report/findings.hpp"

namespace inspect {
namespace {

std::string json(const std::string& text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool is_special = code < ' ' || letter == '"' || letter == '\\' || letter == '<';
        quoted += is_special ? fmt::format("\\u{:04x}", code) : std::string{letter};
    }
    return quoted + '"';
}

std::string json(const Touch& touch);
std::string json(const Sample& sample);
std::string json(const Line& line);
std::string json(const Kernel& kernel);

std::string list(const auto& elements, const auto& to_json) {
    std::string text;
    for (const auto& element : elements) {
        text += (text.empty() ? "" : ",") + to_json(element);
    }
    return '[' + text + ']';
}

std::string list(const auto& elements) {
    return list(elements, [](const auto& element) { return json(element); });
}

std::string json(const Touch& touch) {
    return fmt::format("[{},{},{}]", touch.lane, touch.address, touch.bytes);
}

std::string json(const Sample& sample) {
    return fmt::format(R"({{"group":{},"warp":{},"cost":{},"ideal":{},"touches":{}}})",
                       sample.group, sample.warp, sample.cost, sample.ideal, list(sample.touches));
}

std::string json(const Line& line) {
    return fmt::format(R"({{"file":{},"number":{},"text":{}}})", json(line.file), line.number,
                       json(line.text));
}

/// A line whose text is unknown is added at the end.
std::ptrdiff_t index_of(const Line& wanted, std::vector<Line>& lines) {
    const auto found = std::find(lines.begin(), lines.end(), wanted);
    const std::ptrdiff_t index = found - lines.begin();
    if (found == lines.end()) {
        lines.push_back(wanted);
    }
    return index;
}

std::string json(const Kernel& kernel) {
    std::vector<Line> lines = kernel.source.lines();
    const std::string sites = list(kernel.rows, [&](const Row& row) {
        const Totals& totals = row.site.totals;
        return fmt::format(R"({{"line":{},"access":"{}","array":{},"requests":{},"lanes":{:g},)"
                           R"("cost":{:g},"ideal":{:g},"samples":{}}})",
                           index_of(row.line, lines), name_of(row.site.access),
                           json(row.site.array), totals.requests, totals.mean(totals.lanes),
                           totals.mean(totals.cost), totals.mean(totals.ideal),
                           list(row.site.samples));
    });
    const std::string found = list(findings(kernel), [&](const Finding& finding) {
        return fmt::format(
            R"({{"line":{},"site":{},"cause":{},"cure":{}}})", index_of(finding.where, lines),
            finding.row == nullptr ? "null" : std::to_string(finding.row - kernel.rows.data()),
            json(finding.cause), json(finding.cure));
    });
    return fmt::format(
        R"({{"title":{},"warp":{},"summary":{},"lines":{},"sites":{},"findings":{}}})",
        json(kernel.title), kernel.profile.warp, list(kernel.summary()), list(lines), sites, found);
}

}  // namespace

std::string trace_json(const std::vector<Kernel>& kernels, const std::string& faults) {
    return fmt::format(R"({{"format":1,"faults":{},"kernels":{}}})", json(faults), list(kernels));
}

}  // namespace inspect
