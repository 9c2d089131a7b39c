#include "demo/temporary_folder.hpp"

#include <random>

#include <fmt/format.h>
#include <steps/error.hpp>

namespace demo {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    std::random_device random;
    std::error_code error;
    path_ = fs::temp_directory_path(error) / fmt::format("steps-{:x}{:x}", random(), random());
    if (error || !fs::create_directory(path_, error)) {
        throw steps::EnvironmentError{
            fmt::format("cannot make a temporary folder: {}. To use another place, set TMPDIR, or "
                        "TMP on Windows",
                        error ? error.message() : "a file with that name already exists")};
    }
    fs::permissions(path_, fs::perms::owner_all, error);  // Some file systems have none.
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace demo
