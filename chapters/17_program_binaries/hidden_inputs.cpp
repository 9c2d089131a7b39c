#include "hidden_inputs.hpp"

#include <regex>

#include <steps/system.hpp>

namespace program_binaries {

std::string all_options(const Source& source) {
    std::string options = source.options;
    for (const char* name :
         {"POCL_EXTRA_BUILD_FLAGS", "AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND"}) {
        options += '\n' + steps::environment_variable(name);
    }
    return options;
}

bool may_have_hidden_inputs(const Source& source) {
    // A backslash at the end of a line joins it to the next, even within a word.
    // Two question marks and a slash are an old way to write a backslash.
    static const std::regex line_joint{R"((\\|\?\?/)[ \t]*(\r\n?|\n))"};
    // A directive can be spelled in many ways, but each has one of these words.
    static const std::regex in_text{
        R"(\b(__has_)?(include|include_next|import|embed)\b|__(DATE|TIME|TIMESTAMP)__)"};
    // These options of Clang's name a file to include, or one with more options.
    static const std::regex in_options{R"(-include|-imacros|(^|\s)@)"};

    const std::string text = std::regex_replace(source.text, line_joint, "");
    const std::string options = all_options(source);
    return std::regex_search(text + '\n' + options, in_text) ||
           std::regex_search(options, in_options);
}

}  // namespace program_binaries
