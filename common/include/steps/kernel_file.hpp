/// @file
/// A kernel file that the build has copied into the program.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace steps {

/// CMake's `steps_embed_kernels` makes one of these for each `.cl` file.
struct KernelFile {
    std::string_view path;    ///< Relative to the kernel folder: `03_matrix_add/matrix_add.cl`.
    std::string_view source;  ///< The file's text when the program was built.
};

/// @cond
namespace detail {

/// The path of every kernel file in this program. `steps_embed_kernels` lists them at start-up.
inline std::vector<std::string_view>& embedded_paths() {
    static std::vector<std::string_view> paths;
    return paths;
}

inline bool list_embedded(std::initializer_list<std::string_view> paths) {
    embedded_paths().insert(embedded_paths().end(), paths);
    return true;
}

}  // namespace detail
/// @endcond

}  // namespace steps
