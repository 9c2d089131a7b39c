#include "matrix.hpp"

#include <fmt/format.h>

namespace matrix_add {

std::string format_row(const Matrix& matrix, std::size_t row, int width) {
    std::string text;
    for (std::size_t col = 0; col < matrix.cols; ++col) {
        text += fmt::format(" {:>{}}", matrix.values[row * matrix.cols + col], width - 1);
    }
    return text;
}

}  // namespace matrix_add
