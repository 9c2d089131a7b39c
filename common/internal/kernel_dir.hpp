// `--kernel-dir`: a folder whose files replace the embedded ones.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <steps/kernel_file.hpp>

namespace steps {

/// Throws InputError if `folder` has none of `files`, and no other file of this program either.
/// Such a folder is the wrong one, and a run without it would prove nothing about the user's edits.
void require_kernel_folder(const std::filesystem::path& folder,
                           const std::vector<KernelFile>& files);

/// If `path` is a symbolic link, the file that it points to, which is the one to name in messages.
std::filesystem::path file_behind(const std::filesystem::path& path);

/// The text of the kernel file at `path`; nothing if there is no such file.
/// Throws InputError if there is one and it cannot be read.
std::optional<std::string> take_kernel_file(const std::filesystem::path& path);

/// Prints a line for each file that take_kernel_file() has read.
void print_taken_kernel_files(std::FILE* stream);

}  // namespace steps
