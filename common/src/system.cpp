#include <steps/system.hpp>

#include <csignal>
#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

#include <shellapi.h>
#else
#include <unistd.h>
#endif

#include "internal/loader.hpp"

namespace steps {

#ifdef _WIN32

std::vector<std::string> arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int i = 1; i < count; ++i) {
        words.push_back(to_text(wide[i]));
    }
    LocalFree(wide);
    return words;
}

bool is_terminal(std::FILE* stream) {
    return _isatty(_fileno(stream)) != 0;
}

bool loader_has(const char* name) {
    return GetProcAddress(GetModuleHandleW(L"OpenCL.dll"), name) != nullptr;
}

#else

std::vector<std::string> arguments(int argc, char** argv) {
    return {argv + 1, argv + argc};
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

bool loader_has(const char* /*name*/) {
    return true;
}

#endif

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

void survive_file_size_limit() {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

std::filesystem::path to_path(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

std::string to_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

}  // namespace steps
