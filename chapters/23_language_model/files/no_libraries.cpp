// Files.cmake compiles this file in place of the readers when their libraries are not installed.
#include <steps/error.hpp>

#include "characters.hpp"
#include "load.hpp"
#include "words.hpp"

namespace language_model {
namespace {

[[noreturn]] void name_the_packages() {
    throw steps::EnvironmentError{
        "reading a model's files needs the libraries nlohmann-json and utf8proc, and this program "
        "was built without them. Install both, run CMake again, and build again:\n"
        "  Debian, Ubuntu:  sudo apt install nlohmann-json3-dev libutf8proc-dev\n"
        "  macOS:           brew install nlohmann-json utf8proc\n"
        "  Windows:         the vcpkg ports nlohmann-json and utf8proc, which vcpkg.json lists"};
}

}  // namespace

ModelFolder open_model(const std::filesystem::path& /*path*/) {
    name_the_packages();
}

Model load_model(const ModelFolder& /*folder*/) {
    name_the_packages();
}

Vocabulary load_vocabulary(const ModelFolder& /*folder*/) {
    name_the_packages();
}

std::string WholeCharacters::add(std::string_view /*bytes*/) {
    name_the_packages();
}

std::vector<std::string_view> split_into_words(std::string_view /*text*/, bool /*single_digits*/) {
    name_the_packages();
}

}  // namespace language_model
