#pragma once

#include <cstddef>

namespace matrix_multiply {

/// The sizes of C = A * B.
struct Sizes {
    std::size_t m = 0;  ///< Rows of A and of C.
    std::size_t n = 0;  ///< Columns of B and of C.
    std::size_t k = 0;  ///< Columns of A, and rows of B.
};

}  // namespace matrix_multiply
