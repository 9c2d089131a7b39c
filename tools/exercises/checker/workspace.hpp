// The learner's own folder: their answers, their backups and their progress.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "checker/catalog.hpp"

namespace exercises {

/// A learner's file at one moment.
struct Saved {
    fs::file_time_type time;
    std::string text;

    bool operator==(const Saved&) const = default;
};

/// Nothing here overwrites an answer but reset(), which first makes a backup.
class Workspace {
public:
    /// Throws InputError if a file stands where `folder` should be.
    explicit Workspace(const fs::path& folder);

    /// Where the learner's answer is, or will be.
    fs::path file(const Exercise& exercise) const;

    /// Where a project's picture goes. It makes the folder if need be.
    fs::path picture(const std::string& chapter) const;

    /// Reads the learner's file, first copying the starter if there is none.
    Saved open(const Exercise& exercise) const;

    /// Reads the learner's file; nothing if it is missing or cannot be read.
    std::optional<Saved> peek(const Exercise& exercise) const;

    /// Why the learner's file cannot be read; empty if it can, or is missing.
    std::string why_unreadable(const Exercise& exercise) const;

    /// Puts the starter back. Returns the backup's path, if there was anything to keep.
    std::optional<fs::path> reset(const Exercise& exercise) const;

    /// True if the learner's file has passed, and has not changed since.
    bool is_solved(const Exercise& exercise) const;

    /// Records whether `text` passed.
    void record(const Exercise& exercise, const std::string& text, bool solved) const;

    /// Counts one more hint as shown, up to `total`, and returns how many that makes.
    std::size_t take_hint(const Exercise& exercise, std::size_t total) const;

private:
    fs::path progress(const Exercise& exercise, const char* kind) const;

    fs::path folder_;
};

}  // namespace exercises
