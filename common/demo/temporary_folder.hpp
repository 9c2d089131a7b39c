// A place for files that a demonstration needs only while it runs.
#pragma once

#include <filesystem>

namespace demo {

/// A new folder that only this user can enter, removed along with this object.
class TemporaryFolder {
public:
    /// Throws EnvironmentError if it cannot be made.
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace demo
