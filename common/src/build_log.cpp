#include <steps/build_log.hpp>

#include <algorithm>
#include <iterator>
#include <regex>
#include <sstream>

namespace steps {
namespace {

/// "file:line" for a line of the joined source.
std::string place_of(std::ptrdiff_t line, const std::vector<KernelFile>& files) {
    auto file = files.begin();
    for (; std::next(file) != files.end(); ++file) {
        const std::ptrdiff_t lines = std::count(file->source.begin(), file->source.end(), '\n') + 1;
        if (line <= lines) {
            break;
        }
        line -= lines;
    }
    return std::string{file->path} + ":" + std::to_string(line);
}

/// Whether `path` is one of the driver's own headers, or a file that the source names.
bool is_included(const std::string& path, const std::vector<KernelFile>& files) {
    const std::string name = path.substr(path.find_last_of("/\\") + 1);
    const auto names_it = [&](const KernelFile& file) {
        return file.source.find(name + '"') != std::string_view::npos ||
               file.source.find(name + '>') != std::string_view::npos;
    };
    // Intel's runtime calls the source itself "1".
    const bool has_extension = name.find('.') != std::string::npos;
    return name.ends_with(".h") || (has_extension && std::ranges::any_of(files, names_it));
}

}  // namespace

// A #line directive would do this on some drivers, but NVIDIA's and Oclgrind's logs ignore it.
std::string locate_in_files(const std::string& log, const std::vector<KernelFile>& files) {
    // An optional "error: ", then the driver's name for the source, the line and the column.
    static const std::regex place{R"(^((?:[a-z ]+: )?)(.{0,300}?):(\d{1,9})(:\d+))"};
    std::istringstream lines{log};
    std::string result;
    for (std::string line; std::getline(lines, line);) {
        std::smatch match;
        // A place in an included file is right as it stands.
        if (std::regex_search(line, match, place) && !is_included(match.str(2), files)) {
            line = match.str(1) + place_of(std::stoi(match.str(3)), files) + match.str(4) +
                   match.suffix().str();
        }
        result += line + '\n';
    }
    return result;
}

}  // namespace steps
