// No kernel that a reader sees uses a word that the OpenCL C specification reserves, in its
// sections "Keywords" and "Reserved Data Types". Clang lets many of them pass, and other compilers
// do not.
#include <filesystem>
#include <regex>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/test.hpp"

using namespace steps::test;
namespace fs = std::filesystem;

namespace {

/// The parts of `text` that stand between `open` and the next `close`.
Words parts_between(const std::string& text, const std::string& open, const std::string& close) {
    Words parts;
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        const std::size_t start = at + open.size();
        at = text.find(close, start);
        parts.push_back(text.substr(start, at - start));
    }
    return parts;
}

/// A whole kernel file, the listings of a page, or the raw strings of a host program.
Words kernels_in(const fs::path& file) {
    const fs::path kind = file.extension();
    if (kind == ".cl" || kind == ".clcpp") {
        return {read_file(file)};
    }
    if (kind == ".md") {
        return parts_between(read_file(file), "```c\n", "```");
    }
    return kind == ".cpp" ? parts_between(read_file(file), "R\"(", ")\"") : Words{};
}

Words reserved_words_in(const std::string& source) {
    static const std::string number = "(u?(char|short|int|long)|half|float|double)";
    static const std::string width = "(2|3|4|8|16)";
    static const std::regex token{R"(//.*|/\*[\s\S]*?\*/|"(\\.|[^"\\\n])*"|\w+|[^\s*])"};
    static const std::regex kept_for_later{
        "complex|imaginary|uniform|pipe|(__)?generic|(quad|ulonglong)\\d*|bool\\d+|"
        "(float|double)\\d+x\\d+|" +
        number + "(?!" + width + "$)\\d+"};
    // A compiler refuses a variable called `int` or `local`, but may take one called `float4`.
    static const std::regex type{"(?!int$)(bool|" + number + width + "?|" +
                                 "(size|ptrdiff|u?intptr|sampler|(clk_)?event|queue|ndrange|"
                                 "reserve_id|image[123]d\\w*)_t|cl_mem_fence_flags)"};
    Words found;
    bool follows_type = false;
    for (std::sregex_iterator at{source.begin(), source.end(), token}, end; at != end; ++at) {
        const std::string word = at->str();
        const bool is_type = std::regex_match(word, type);
        if (std::regex_match(word, kept_for_later) || (is_type && follows_type)) {
            found.push_back(word);
        }
        follows_type = is_type || word == "int";
    }
    return found;
}

}  // namespace

TEST_CASE("the search for reserved words finds them in code and nowhere else") {
    for (const char* word : {"quad", "quad4", "bool2", "complex", "imaginary", "uniform", "pipe",
                             "generic", "float4x4", "int5", "ulonglong", "half2", "event_t"}) {
        CHECK(reserved_words_in(fmt::format("const uint* {} = 0;", word)) == Words{word});
    }
    CHECK(reserved_words_in("long long a; long double b;") == Words{"long", "double"});
    CHECK(reserved_words_in("float16 quads; // quad\nlong int a; /* pipe */ f(\"quad\");").empty());
}

TEST_CASE("no kernel or exercise or listing uses a reserved word") {
    std::size_t kernels = 0;
    for (const char* folder : {"kernels", "chapters", "docs"}) {
        for (const auto& entry : fs::recursive_directory_iterator{source_dir() / folder}) {
            for (const std::string& source : kernels_in(entry.path())) {
                const Words found = reserved_words_in(source);
                CHECK_MESSAGE(found.empty(), entry.path().string(), " uses ",
                              fmt::format("{}", fmt::join(found, ", ")));
                ++kernels;
            }
        }
    }
    CHECK(kernels > 100);
}
