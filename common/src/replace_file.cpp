// Writes to a temporary file beside the output and then renames it, which replaces the output in
// one step. So a failure at any point leaves the old file, even if that was the input.
#include "internal/replace_file.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/signals.hpp"

namespace steps {
namespace {

namespace fs = std::filesystem;

/// A full disk is the machine's fault; any other failure is put right by choosing another name.
[[noreturn]] void refuse(const fs::path& path, std::string_view problem, bool disk_failed = false) {
    const std::string message = fmt::format("cannot write '{}': {}", to_text(path), problem);
    if (disk_failed) {
        throw EnvironmentError{message};
    }
    throw InputError{message};
}

std::string last_error() {
    return std::generic_category().message(errno);
}

/// The file that writing to `path` should replace: a link is kept, and its target replaced.
fs::path find_target(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error && status.type() != fs::file_type::not_found) {
        refuse(path, error.message());  // Such as a loop of links.
    }
    if (fs::is_directory(status)) {
        refuse(path, "it is a folder");
    }
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        refuse(path, "it is a device or a pipe, not a file");
    }
    // Renaming would replace even a read-only file, so ask first.
    if (fs::exists(status) && !std::ofstream{path, std::ios::app}) {
        refuse(path, last_error());
    }

    fs::path target = fs::absolute(path);
    while (fs::is_symlink(target, error)) {
        target = target.parent_path() / fs::read_symlink(target);
    }
    if (!fs::is_directory(target.parent_path(), error)) {
        refuse(path, fmt::format("there is no folder '{}'", to_text(target.parent_path())));
    }
    return target;
}

/// A new file beside the output, which removes itself unless it takes the output's place.
class Replacement {
public:
    explicit Replacement(const fs::path& path) : path_{path}, target_{find_target(path)} {
        std::random_device random;
        temporary_ = target_.parent_path() / fmt::format(".steps-{:x}{:x}.tmp", random(), random());
        file_.open(temporary_, std::ios::binary);
        if (!file_) {
            const bool disk_full = errno == ENOSPC;
            refuse(path_, "no file can be made in its folder: " + last_error(), disk_full);
        }
    }

    ~Replacement() {
        file_.close();
        std::error_code ignored;
        fs::remove(temporary_, ignored);
    }

    void replace_with(std::string_view bytes) {
        survive_file_size_limit();
        std::error_code error;  // Some file systems have no permissions to keep.
        if (const fs::file_status old = fs::status(target_, error); fs::exists(old)) {
            fs::permissions(temporary_, old.permissions(), error);
        }
        file_.write(bytes.data(), std::ssize(bytes));
        file_.close();  // A full disk may show only now.
        if (!file_) {
            refuse(path_, last_error(), true);
        }
        fs::rename(temporary_, target_, error);
        if (error) {
            refuse(path_, error.message(), true);
        }
    }

private:
    DelayedInterrupts delayed_;  // First, so that it ends after the temporary file is gone.
    fs::path path_;
    fs::path target_;
    fs::path temporary_;
    std::ofstream file_;
};

}  // namespace

void require_replaceable(const fs::path& path) {
    const Replacement rehearsal{path};
}

void replace_file(const fs::path& path, std::string_view bytes) {
    Replacement{path}.replace_with(bytes);
}

}  // namespace steps
