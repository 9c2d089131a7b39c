#include "inspect/report/source_map.hpp"

#include <algorithm>
#include <functional>
#include <iomanip>
#include <map>
#include <optional>
#include <span>
#include <sstream>

#include <fmt/format.h>
#include <steps/error.hpp>

#include "support/files.hpp"

namespace inspect {
namespace {

/// A shorter text could be found by chance.
constexpr std::size_t shortest_match = 12;

Count lines_before(const std::string& text, std::size_t offset) {
    const std::string_view start = std::string_view{text}.substr(0, offset);
    return std::count(start.begin(), start.end(), '\n');
}

bool is_unplaced(const Line& line) {
    return line.file == unknown_file && !tools::trimmed(line.text).empty();
}

/// How many lines of `file` come before those that hold the lines of `run`, one in each.
std::optional<Count> find_run(std::span<const Line> run, const SourceFile& file) {
    std::vector<std::string> wanted;
    std::size_t length = 0;
    for (const Line& line : run) {
        length += wanted.emplace_back(tools::trimmed(line.text)).size();
    }
    if (length < shortest_match || file.text.find(wanted.front()) == std::string::npos) {
        return std::nullopt;
    }
    std::vector<std::string> host = tools::lines_of(file.text);
    host.resize(host.size() + wanted.size());  // The run may end in blank lines.
    const auto found = std::search(host.begin(), host.end(), wanted.begin(), wanted.end(),
                                   [](const std::string& line, const std::string& part) {
                                       return line.find(part) != std::string::npos;
                                   });
    return found == host.end() ? std::nullopt : std::optional<Count>{found - host.begin()};
}

}  // namespace

std::string Line::where() const {
    return fmt::format("{}:{}", file, number);
}

std::string Line::quoted() const {
    std::string shown = where() + ": " + tools::trimmed(text);
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
    return tools::excerpt(shown, 1);
}

SourceMap::SourceMap(const Profile& profile, const std::vector<SourceFile>& files) {
    std::string source = profile.source.substr(profile.source.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::erase(source, '\r');
    std::erase(source, '\0');
    for (const std::string& text : tools::lines_of(source)) {
        lines_.push_back({unknown_file, lines_.size() + 1, text});
    }
    find_joined_files(source, files);
    find_in_host_code(files);
    follow_line_directives();
    for (const Site& site : profile.sites) {
        add_included_file(site.place.file);
    }
}

void SourceMap::find_joined_files(const std::string& source, const std::vector<SourceFile>& files) {
    std::multimap<std::size_t, const SourceFile*, std::greater<>> longest_first;
    for (const SourceFile& file : files) {
        longest_first.emplace(file.text.size(), &file);
    }

    std::string unclaimed = source;
    for (const auto& [size, file] : longest_first) {
        const std::string text = tools::trimmed(file->text);
        const std::size_t at = unclaimed.find(text);
        if (text.size() < shortest_match || at == std::string::npos) {
            continue;
        }
        unclaimed.replace(at, text.size(), text.size(), '\0');
        const Count in_program = lines_before(source, at);
        const Count in_file = lines_before(file->text, file->text.find(text));
        for (Count i = 0; i <= lines_before(text, text.size()); ++i) {
            lines_[in_program + i].file = file->name;
            lines_[in_program + i].number = in_file + i + 1;
        }
    }
}

/// Looks for each run of lines that is left, in a raw string or in one string for each line.
void SourceMap::find_in_host_code(const std::vector<SourceFile>& files) {
    auto first = std::find_if(lines_.begin(), lines_.end(), is_unplaced);
    while (first != lines_.end()) {
        const auto end = std::find_if(first, lines_.end(),
                                      [](const Line& line) { return line.file != unknown_file; });
        for (const SourceFile& file : files) {
            if (const std::optional<Count> before = find_run({first, end}, file)) {
                Count number = *before;
                std::for_each(first, end, [&](Line& line) {
                    line = {file.name, ++number, line.text};
                });
                break;
            }
        }
        first = std::find_if(end, lines_.end(), is_unplaced);
    }
}

void SourceMap::follow_line_directives() {
    Place next{.line = 1};
    for (Line& line : lines_) {
        places_.push_back(next);
        if (line.file == unknown_file && !next.file.empty()) {
            line = {next.file, next.line, line.text};
        }
        std::istringstream words{line.text};
        char hash = 0;
        std::string directive;
        Count number = 0;
        if (words >> hash >> directive >> number && hash == '#' && directive == "line") {
            next.line = number;
            if ((words >> std::ws).peek() == '"') {
                words >> std::quoted(next.file);
            }
        } else {
            ++next.line;
        }
    }
}

void SourceMap::add_included_file(const std::string& name) {
    if (name.empty() || std::any_of(places_.begin(), places_.end(),
                                    [&](const Place& place) { return place.file == name; })) {
        return;
    }
    try {
        const std::string shown = tools::shown(tools::fs::absolute(name).lexically_normal());
        Count number = 0;
        for (const std::string& text : tools::lines_of(tools::read_text(name))) {
            lines_.push_back({shown, ++number, text});
            places_.push_back({name, number});
        }
    } catch (const steps::InputError&) {
        return;  // A header that the host passed from memory. Its lines are shown without text.
    }
}

Line SourceMap::line_at(const Place& place) const {
    // From the end, since `#line 1` gives numbers again that the lines before it had.
    for (std::size_t i = places_.size(); i-- > 0;) {
        if (places_[i].line == place.line && places_[i].file == place.file) {
            return lines_[i];
        }
    }
    return {place.file.empty() ? unknown_file : place.file, place.line, ""};
}

bool SourceMap::is_complete() const {
    return std::none_of(lines_.begin(), lines_.end(), is_unplaced);
}

}  // namespace inspect
