/// @file
/// The few things that differ between operating systems. All text in the course is UTF-8.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace steps {

/// The arguments after the program's name, as UTF-8, which Windows's `argv` is not.
std::vector<std::string> arguments(int argc, char** argv);

/// The value of an environment variable; empty if it is not set.
std::string environment_variable(const char* name);

/// True if a person is watching `stream`, rather than a file or a pipe.
bool is_terminal(std::FILE* stream);

/// Makes a write past the user's file size limit fail, where it would otherwise end the process.
void survive_file_size_limit();

/// The path that `text` spells.
std::filesystem::path to_path(std::string_view text);

/// `path` as text for a message.
std::string to_text(const std::filesystem::path& path);

}  // namespace steps
