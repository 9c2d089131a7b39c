#include "internal/hidden_inputs.hpp"

#include <random>
#include <regex>

#include <fmt/format.h>
#include <steps/system.hpp>

namespace steps {

std::string all_options(const std::string& options) {
    std::string all = options;
    for (const char* name :
         {"POCL_EXTRA_BUILD_FLAGS", "AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND"}) {
        all += '\n' + environment_variable(name);
    }
    return all;
}

bool may_have_hidden_inputs(const std::string& source, const std::string& options) {
    // A backslash at the end of a line joins it to the next, even within a word.
    // Two question marks and a slash are an old way to write a backslash.
    static const std::regex line_joint{R"((\\|\?\?/)[ \t]*(\r\n?|\n))"};
    // A directive can be spelled in many ways, but each has one of these words.
    static const std::regex in_text{
        R"(\b(__has_)?(include|include_next|import|embed)\b|__(DATE|TIME|TIMESTAMP)__)"};
    // These options of Clang's name a file to include, or one with more options.
    static const std::regex in_options{R"(-include|-imacros|(^|\s)@)"};

    const std::string text = std::regex_replace(source, line_joint, "");
    const std::string all = all_options(options);
    return std::regex_search(text + '\n' + all, in_text) || std::regex_search(all, in_options);
}

std::string safe_from_caches(const std::string& source, const std::string& options) {
    if (!may_have_hidden_inputs(source, options)) {
        return source;
    }
    // Not a random option: PoCL's key has the options but no comments, so its cache would grow.
    std::random_device random;
    return fmt::format("{} // {} {}\n", source, random(), random());
}

}  // namespace steps
