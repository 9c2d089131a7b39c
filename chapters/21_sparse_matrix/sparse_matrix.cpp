#include "sparse_matrix.hpp"

#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace sparse_matrix {

Multiply item_per_row(const steps::Lab& lab, const DeviceMatrix& matrix) {
    cl::Kernel kernel{lab.build({kernels::item_per_row}), "item_per_row"};
    const std::size_t group = steps::group_size(kernel, lab.device, 128);
    return [=, queue = lab.queue](const cl::Buffer& x, const cl::Buffer& y) mutable {
        steps::launch(queue, kernel, steps::round_up(matrix.rows, group), group, matrix.starts,
                      matrix.columns, matrix.values, x, y, matrix.rows);
    };
}

Multiply group_per_row(const steps::Lab& lab, const DeviceMatrix& matrix) {
    cl::Kernel kernel{lab.build({kernels::group_per_row}), "group_per_row"};
    const std::size_t group = steps::group_size(kernel, lab.device, 32);
    return [=, queue = lab.queue](const cl::Buffer& x, const cl::Buffer& y) mutable {
        steps::launch(queue, kernel, matrix.rows * group, group, matrix.starts, matrix.columns,
                      matrix.values, x, y, cl::Local(group * sizeof(float)));
    };
}

}  // namespace sparse_matrix
