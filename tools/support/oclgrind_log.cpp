#include "support/oclgrind_log.hpp"

#include <fstream>
#include <regex>
#include <set>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>
#include <steps/system.hpp>

namespace tools {
namespace {

/// A heading at the margin, and what the indented lines below it say.
struct Report {
    std::string heading;
    std::string kernel;
    std::vector<std::string> work_items;
    std::vector<std::string> groups;
    std::string places;  ///< The source lines, quoted.
    std::string count;   ///< For a barrier: "5 out of 16".
};

/// The log can be far larger than its first reports, which are all that is needed.
std::string start_of(const fs::path& file) {
    std::string text(512 * 1024, '\0');
    std::ifstream stream{file};
    stream.read(text.data(), static_cast<std::streamsize>(text.size()));
    text.resize(stream.gcount());
    return text;
}

/// "(3,0,0)" is work-item 3, and "(3,2,0)" is work-item (3, 2).
std::string work_item(const std::string& x, const std::string& y) {
    return y == "0" ? x : fmt::format("({}, {})", x, y);
}

std::vector<Report> parse(const std::string& log, const Quote& quote) {
    static const std::regex entity{R"(Global\((\d+),(\d+),\d+\).*Group(\(.*\)))"};
    static const std::regex place{R"(^\s*At line (\d+))"};
    static const std::regex count{R"(Only (\d+ out of \d+))"};
    const std::vector<std::string> lines = lines_of(log);
    std::vector<Report> reports;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string line = lines[i].substr(0, 200);
        std::smatch match;
        if (trimmed(line).empty() || line.starts_with("Oclgrind: ")) {
            continue;
        }
        if (line.front() != '\t' || reports.empty()) {
            reports.push_back({line});
        } else if (line.starts_with("\tKernel: ")) {
            reports.back().kernel = trimmed(line.substr(line.find(' ')));
        } else if (std::regex_search(line, match, entity)) {
            reports.back().work_items.push_back(work_item(match[1], match[2]));
            reports.back().groups.push_back(match[3]);
        } else if (std::regex_search(line, match, count)) {
            reports.back().count = match[1];
        } else if (std::regex_search(line, match, place) && i + 1 < lines.size()) {
            const std::string quoted =
                quote({reports.back().kernel, std::stoul(match[1]), lines[i + 1]});
            reports.back().places += reports.back().places == quoted ? "" : quoted;
        }
    }
    return reports;
}

std::string who(const Report& report, std::size_t which) {
    return which < report.work_items.size() ? "work-item " + report.work_items[which]
                                            : "a work-item";
}

std::string explain_bad_address(const Report& report, const std::smatch& match) {
    const bool writes = match[1] == "write";
    return fmt::format(
        "{} out of bounds: {} {} outside an array in {} memory.\n{}Check that index at both ends, "
        "and the array's size. If the range is rounded up, some work-items have no element.\n",
        writes ? "Write" : "Read", who(report, 0), writes ? "writes" : "reads", match.str(2),
        report.places);
}

/// Names a call in `code` that looks as if it ordered the memory called `space`, and does not.
std::string explain_weak_fence(const std::string& code, const std::string& space) {
    const bool local = space == "local";
    const char* needed = local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
    const char* other = local ? "CLK_GLOBAL_MEM_FENCE" : "CLK_LOCAL_MEM_FENCE";
    const std::regex barrier{fmt::format(R"(\bbarrier\s*\(\s*(0|{})\s*\))", other)};
    std::smatch match;
    if (std::regex_search(code, match, barrier)) {
        return fmt::format(
            "barrier({}) does not order {} memory. A barrier between the two needs {}.",
            match.str(1), space, needed);
    }
    if (code.find("mem_fence(") != std::string::npos) {
        return fmt::format("mem_fence makes no work-item wait. Put barrier({}) between the two.",
                           needed);
    }
    return "";
}

std::string explain_race(const Report& report, const std::smatch& match, const std::string& code) {
    const bool same_group = report.groups.size() == 2 && report.groups[0] == report.groups[1];
    const std::string weak_fence = same_group ? explain_weak_fence(code, match[2]) : "";
    std::string advice =
        "No barrier orders different work-groups. Give each element one writer, "
        "or update it atomically.";
    if (match[2] == "local" && !weak_fence.empty()) {
        advice = weak_fence;
    } else if (match[2] == "local") {
        advice =
            "Most likely a barrier is missing between the two. But if several work-items "
            "update one value, each update must be atomic.";
    } else if (same_group) {
        advice =
            "Give each element one writer, and read none that another work-item writes, or "
            "update it atomically.";
        advice += weak_fence.empty() ? "" : '\n' + weak_fence;
    }
    return fmt::format(
        "Data race: {} and {} use one address in {} memory in no fixed order, and "
        "{}.\n{}{}\n",
        who(report, 0), who(report, 1), match.str(2),
        match[1] == "Write" ? "both write" : "one writes", report.places, advice);
}

std::string explain_divergence(const Report& report) {
    return fmt::format(
        "Divergent barrier: {}.\n{}Every work-item of a group must reach each barrier, so keep it "
        "clear of any if, loop or return that depends on the work-item.\n",
        report.count.empty() ? "the work-items of a group wait at different barriers"
                             : "only " + report.count + " work-items of a group reach it",
        report.places);
}

bool is_about_unset_value(const Report& report) {
    return report.heading.find("ninitialized") != std::string::npos;
}

std::string explain(const Report& report, const std::string& code) {
    static const std::regex bad_address{R"(^Invalid (read|write) of size \d+ at (\w+) memory)"};
    static const std::regex race{R"(^(Read|Write)-write data race at (\w+) memory)"};
    std::smatch match;
    if (std::regex_search(report.heading, match, bad_address)) {
        return explain_bad_address(report, match);
    }
    if (std::regex_search(report.heading, match, race)) {
        return explain_race(report, match, code);
    }
    if (report.heading.starts_with("Work-group divergence detected (barrier)")) {
        return explain_divergence(report);
    }
    if (is_about_unset_value(report)) {
        return fmt::format(
            "Value never set: {} uses a value that nothing has stored.\n{}Neither a variable nor "
            "local memory starts at zero.\n",
            who(report, 0), report.places);
    }
    if (report.heading.starts_with("Index (")) {
        return fmt::format("Index out of bounds: {}, in {}.\n{}", report.heading, who(report, 0),
                           report.places);
    }
    return fmt::format("Oclgrind reports: {}\n{}", report.heading, report.places);
}

}  // namespace

std::string oclgrind_command() {
    const std::string named = steps::environment_variable("STEPS_OCLGRIND");
    return named.empty() ? "oclgrind" : named;
}

std::string without_comments(const std::string& source) {
    std::string code = source;
    bool in_string = false;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const bool to_line_end = code.compare(i, 2, "//") == 0;
        if (!in_string && (to_line_end || code.compare(i, 2, "/*") == 0)) {
            const std::size_t close = code.find(to_line_end ? "\n" : "*/", i + 2);
            const std::size_t end =
                close == std::string::npos ? code.size() : close + (to_line_end ? 0 : 2);
            for (; i < end; ++i) {
                code[i] = code[i] == '\n' ? '\n' : ' ';
            }
            --i;
        } else if (code[i] == '\\') {
            ++i;
        } else {
            // A string ends with its line, so that a kernel in a raw string counts as code.
            in_string = code[i] != '\n' && in_string != (code[i] == '"');
        }
    }
    return code;
}

bool has_only_plain_numbers(const std::string& source) {
    static const std::regex other{
        R"(\b((as_|convert_)?u?(char|short|int|long|half|float|double)|vload|vstore))"
        R"((2|3|4|8|16)(\b|_sat|_rt)|\b(struct|union)\b|\basync_work_group)"};
    return !std::regex_search(without_comments(source), other);
}

std::string explain_oclgrind_log(const fs::path& file, const Quote& quote,
                                 const std::string& source, UnsetReads unset) {
    const std::string log = start_of(file);
    if (const std::size_t fatal = log.find("OCLGRIND FATAL ERROR"); fatal != std::string::npos) {
        throw std::runtime_error{trimmed(lines_of(log.substr(fatal) + "\n\n").at(1)) + '.'};
    }
    const std::string code = without_comments(source);
    std::set<std::string> kinds;
    std::string text;
    std::string never_set;
    for (const Report& report : parse(log, quote)) {
        if (unset == UnsetReads::ignore && report.heading.starts_with("Uninitialized value read")) {
            continue;
        }
        const std::string message = explain(report, code);
        if (kinds.insert(message.substr(0, message.find(':'))).second) {
            (is_about_unset_value(report) ? never_set : text) += message + '\n';
        }
    }
    // A missing barrier or a bad address also yields values that were never set.
    return text.empty() ? never_set : text;
}

}  // namespace tools
