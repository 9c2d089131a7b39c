// A place for files that a demonstration needs only while it runs.
#pragma once

#include <filesystem>

#include "internal/signals.hpp"

namespace demo {

/// A new folder that only this user can enter, removed along with this object. Ctrl-C has to wait
/// until then, so keep it only briefly.
class TemporaryFolder {
public:
    /// Throws EnvironmentError if it cannot be made.
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    steps::DelayedInterrupts delayed_;
    std::filesystem::path path_;
};

}  // namespace demo
