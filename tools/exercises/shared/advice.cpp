#include "shared/advice.hpp"

#include <algorithm>
#include <array>
#include <regex>
#include <string_view>

#include <fmt/format.h>

#include "shared/support.hpp"
#include "support/oclgrind_log.hpp"

namespace exercises {
namespace {

/// The built-in functions whose names someone might give to a kernel.
constexpr std::string_view built_ins =
    " abs all any barrier cbrt ceil clamp cos cross degrees distance dot exp exp2 fabs floor fma "
    "fmax fmin fract hypot length log log2 mad max min mix normalize popcount pow prefetch radians "
    "remainder rotate round rsqrt select shuffle sign sin smoothstep sqrt step tan tanh trunc ";

struct LookAlike {
    std::string_view bytes;
    const char* name;
    const char* cure;
};

constexpr std::array<LookAlike, 12> look_alikes{{
    {"\xC2\xA0", "a no-break space (U+00A0)", "Replace each by a plain space"},
    {"\xE2\x80\xAF", "a narrow no-break space (U+202F)", "Replace each by a plain space"},
    {"\xE3\x80\x80", "a wide space (U+3000)", "Replace each by a plain space"},
    {"\xE2\x80\x8B", "a zero-width space (U+200B)", "Delete each"},
    {"\xEF\xBB\xBF", "a zero-width no-break space (U+FEFF)", "Delete each"},
    {"\xE2\x80\x93", "an en dash (U+2013)", "Replace each by -"},
    {"\xE2\x88\x92", "a minus sign (U+2212)", "Replace each by -"},
    {"\xE2\x80\x98", "a curly quote (U+2018)", "Replace each by '"},
    {"\xE2\x80\x99", "a curly quote (U+2019)", "Replace each by '"},
    {"\xE2\x80\x9C", "a curly quote (U+201C)", "Replace each by \""},
    {"\xE2\x80\x9D", "a curly quote (U+201D)", "Replace each by \""},
    {"\xA0", "a no-break space (in Latin-1)", "Replace each by a plain space"},
}};

/// The first character beyond ASCII that is in neither a comment nor a string.
std::string describe_look_alike(const Answer& answer) {
    const std::vector<std::string> lines = lines_of(without_comments(answer.text));
    for (std::size_t number = 1; number <= lines.size(); ++number) {
        const std::string_view line = lines[number - 1];
        bool in_string = false;
        for (std::size_t i = 0; i < line.size(); ++i) {
            in_string = in_string != (line[i] == '"');
            if (in_string || static_cast<unsigned char>(line[i]) < 0x80) {
                continue;
            }
            LookAlike found{"", "a character that is not ASCII", "Type it again"};
            for (const LookAlike& each : look_alikes) {
                found = line.substr(i).starts_with(each.bytes) ? each : found;
            }
            return fmt::format(
                "Column {} of this line holds {}, as text pasted from a web page often does. "
                "{}.\n{}",
                i + 1, found.name, found.cure, answer.quote(number));
        }
    }
    return "";
}

std::string describe_kernel_names(const std::string& text) {
    static const std::regex kernel{R"(kernel\s+void\s+(\w+))"};
    const std::string code = without_comments(text);
    for (std::sregex_iterator match{code.begin(), code.end(), kernel};
         match != std::sregex_iterator{}; ++match) {
        if (const std::string message = describe_built_in(match->str(1)); !message.empty()) {
            return message + '\n';
        }
    }
    return "";
}

std::string describe_mixed_types(const std::string& log) {
    // PoCL puts _cl_ before the names of built-in functions.
    static const std::regex ambiguous{R"(call to '(?:_cl_)?(\w+)' is ambiguous)"};
    std::smatch match;
    if (!std::regex_search(log, match, ambiguous)) {
        return "";
    }
    return fmt::format(
        "{0} has one form for each type, and these arguments suit no single one. If their types "
        "differ, cast one side, as in {0}(a, (int)b).\n",
        match.str(1));
}

}  // namespace

std::string describe_built_in(const std::string& name) {
    if (built_ins.find(' ' + name + ' ') == std::string_view::npos) {
        return "";
    }
    return fmt::format(
        "Name taken: {} is a built-in function of OpenCL C. Give the kernel another name.", name);
}

std::string advise_on_log(const Answer& answer, const std::string& log) {
    return describe_look_alike(answer) + describe_kernel_names(answer.text) +
           describe_mixed_types(log);
}

std::string without_overloads(const std::string& log) {
    std::string kept;
    bool in_list = false;
    for (const std::string& line : lines_of(log)) {
        const auto has = [&](const char* part) { return line.find(part) != std::string::npos; };
        in_list = has("note: candidate function") || (in_list && !has("error") && !has("warning"));
        kept += in_list ? "" : line + '\n';
    }
    return kept;
}

}  // namespace exercises
