#include "internal/kernel_cache.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/pocl.hpp"
#include "internal/signals.hpp"

namespace steps {
namespace {

namespace fs = std::filesystem;

/// Where PoCL keeps its cache on Linux and macOS. Empty if no variable says.
fs::path cache_folder() {
    const auto variable = [](const char* name) { return to_path(environment_variable(name)); };
    if (const fs::path chosen = variable("POCL_CACHE_DIR"); !chosen.empty()) {
        return chosen;
    }
    const char* inside = environment_variable("POCL_KERNEL_CACHE") == "0" ? "uncached" : "kcache";
    if (const fs::path caches = variable("XDG_CACHE_HOME"); !caches.empty()) {
        return caches / "pocl" / inside;
    }
    const fs::path home = variable("HOME");
    return home.empty() ? home : home / ".cache" / "pocl" / inside;
}

/// Why a file as large as one of PoCL's cannot be written in `folder`. Only a real write finds
/// permissions, quotas and a full disk alike.
std::error_code try_writing(const fs::path& folder) {
    constexpr std::size_t room_for_a_build = 4 << 20;
    std::error_code error;
    if (fs::create_directories(folder, error); error) {
        return error;
    }
    survive_file_size_limit();
    const DelayedInterrupts delayed;
    const fs::path trial = folder / fmt::format("steps-{:x}.tmp", std::random_device{}());
    if (!(std::ofstream{trial} << std::string(room_for_a_build, ' ') << std::flush)) {
        error.assign(errno, std::generic_category());
    }
    std::error_code ignored;
    fs::remove(trial, ignored);
    return error;
}

std::string describe_problem(const std::string& cause) {
    return fmt::format(
        "PoCL cannot write to its kernel cache, '{}': {}.\nThe cause is in this machine, not in "
        "the kernel. Check that the disk has free space and that you own that folder, or set "
        "POCL_CACHE_DIR to another folder.",
        to_text(cache_folder()), cause);
}

std::string find_problem() {
    static const std::error_code error =
        cache_folder().empty() ? std::error_code{} : try_writing(cache_folder());
    return error ? describe_problem(error.message()) : "";
}

}  // namespace

std::string kernel_cache_problem() {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    return std::any_of(platforms.begin(), platforms.end(), is_pocl) ? find_problem() : "";
}

void require_compiler(const cl::Device& device) {
    if (is_pocl_device(device) && !find_problem().empty()) {
        throw EnvironmentError{find_problem()};
    }
}

void require_compiler(const cl::Device& device, std::string_view log) {
    require_compiler(device);
    // One run under sudo can leave folders of root's inside a cache that is otherwise writable.
    // PoCL refuses a version of OpenCL C without the word "error".
    const bool names_an_error = std::ranges::any_of(
        std::array{"error", "Error", "Build option"},
        [&](const char* words) { return log.find(words) != std::string_view::npos; });
    if (!names_an_error && is_pocl_device(device)) {
        throw EnvironmentError{
            describe_problem("a build failed with no error in its log, so a folder inside the "
                             "cache may belong to another user")};
    }
}

}  // namespace steps
