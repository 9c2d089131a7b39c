// The learner's own folder: their answers, their backups and their progress.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "checker/catalog.hpp"

namespace exercises {

/// Nothing here overwrites an answer but reset(), which first makes a backup.
class Workspace {
public:
    explicit Workspace(const fs::path& folder) : folder_{fs::absolute(folder)} {}

    /// The learner's file, copied from the starter if there is none yet.
    fs::path open(const Exercise& exercise) const;

    /// The text of the learner's file; nothing if it is missing or cannot be read.
    std::optional<std::string> peek(const Exercise& exercise) const;

    /// Puts the starter back. Returns the backup's path, if there was anything to keep.
    std::optional<fs::path> reset(const Exercise& exercise) const;

    /// True if the learner's file has passed, and has not changed since.
    bool is_solved(const Exercise& exercise) const;

    /// Records whether `text` passed.
    void record(const Exercise& exercise, const std::string& text, bool solved) const;

    /// Counts one more hint as shown, up to `total`, and returns how many that makes.
    std::size_t take_hint(const Exercise& exercise, std::size_t total) const;

private:
    fs::path file(const Exercise& exercise) const;
    fs::path progress(const Exercise& exercise, const char* kind) const;

    fs::path folder_;
};

}  // namespace exercises
