// The one way in which the course's programs write a file: whole, or not at all.
#pragma once

#include <filesystem>
#include <string_view>

namespace steps {

/// Throws what replace_file() would for an unusable name, and changes nothing. Call it before
/// long work.
void require_replaceable(const std::filesystem::path& path);

/// Makes `path` hold `bytes`. A link is kept and its target replaced, with its permissions.
/// A failure or Ctrl-C leaves the old file or the new one, and no other. Throws InputError if
/// another name would help, and EnvironmentError if the disk fails or is full.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace steps
