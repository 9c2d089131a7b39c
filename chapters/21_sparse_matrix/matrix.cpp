#include "matrix.hpp"

#include <algorithm>

namespace sparse_matrix {

DeviceMatrix upload(const steps::Lab& lab, const Matrix& matrix) {
    return {.rows = static_cast<cl_uint>(matrix.rows()),
            .entries = matrix.starts.back(),
            .starts = lab.upload(matrix.starts, "starts"),
            .columns = lab.upload(matrix.columns, "columns"),
            .values = lab.upload(matrix.values, "values")};
}

std::vector<double> multiply(const Matrix& matrix, const std::vector<float>& x) {
    std::vector<double> y(matrix.rows());
    for (std::size_t row = 0; row < y.size(); ++row) {
        double sum = 0;
        for (cl_uint entry = matrix.starts[row]; entry < matrix.starts[row + 1]; ++entry) {
            sum += double{matrix.values[entry]} * x[matrix.columns[entry]];
        }
        y[row] = sum;
    }
    return y;
}

std::size_t longest_row(const Matrix& matrix) {
    cl_uint longest = 0;
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
        longest = std::max(longest, matrix.starts[row + 1] - matrix.starts[row]);
    }
    return longest;
}

}  // namespace sparse_matrix
