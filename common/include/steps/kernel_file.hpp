/// @file
/// A kernel file that the build has copied into the program.
#pragma once

#include <string_view>

namespace steps {

/// CMake's `steps_embed_kernels` makes one of these for each `.cl` file.
struct KernelFile {
    std::string_view path;    ///< Relative to the kernel folder: `03_matrix_add/matrix_add.cl`.
    std::string_view source;  ///< The file's text when the program was built.
};

}  // namespace steps
