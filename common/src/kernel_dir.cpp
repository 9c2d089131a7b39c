#include "internal/kernel_dir.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <mutex>
#include <set>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/text.hpp"

namespace steps {
namespace {

namespace fs = std::filesystem;

std::mutex taken_mutex;
std::set<std::string> taken;

/// A broken link, or a file that may not be looked at, is there and gets an error of its own.
bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::symlink_status(path, ignored).type() != fs::file_type::not_found;
}

}  // namespace

void require_kernel_folder(const fs::path& folder, const std::vector<KernelFile>& files) {
    const auto has = [&](std::string_view path) { return is_there(folder / to_path(path)); };
    const std::vector<std::string_view>& embedded = detail::embedded_paths();
    if (std::none_of(embedded.begin(), embedded.end(), has) &&
        std::none_of(files.begin(), files.end(), [&](auto& file) { return has(file.path); })) {
        // A chapter may borrow the kernels of earlier ones. Its own sort last.
        std::string_view example = files.back().path;
        for (const std::string_view path : embedded) {
            example = path.ends_with(".cl") ? std::max(example, path) : example;
        }
        throw InputError{
            fmt::format("the folder '{}' has none of this program's kernel files, such as {}",
                        to_text(folder), example)};
    }
}

fs::path file_behind(const fs::path& path) {
    std::error_code error;
    const fs::path target = fs::is_symlink(path, error) ? fs::canonical(path, error) : path;
    return error ? path : target;
}

std::optional<std::string> take_kernel_file(const fs::path& path) {
    if (!is_there(path)) {
        return std::nullopt;
    }
    std::error_code error;
    std::ifstream file;
    if (fs::is_regular_file(path, error)) {  // Opening a pipe would wait for ever.
        file.open(path, std::ios::binary);
    }
    if (!file.is_open()) {
        throw InputError{fmt::format("cannot read the kernel file {}", to_text(path))};
    }
    std::string text{std::istreambuf_iterator<char>{file}, {}};
    const std::lock_guard lock{taken_mutex};
    taken.insert(to_text(path));
    remove_byte_order_mark(text);  // It is illegal in mid-program.
    return text;
}

void print_taken_kernel_files(std::FILE* stream) {
    const std::lock_guard lock{taken_mutex};
    for (const std::string& path : taken) {
        fmt::print(stream, "Kernel file: {}\n", path);
    }
}

}  // namespace steps
