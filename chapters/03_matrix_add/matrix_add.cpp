#include "matrix_add.hpp"

#include <steps/error.hpp>
#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace matrix_add {

Matrix add(const cl::Device& device, const Matrix& a, const Matrix& b,
           const std::filesystem::path& kernel_dir) {
    if (a.rows != b.rows || a.cols != b.cols) {
        throw steps::InputError{"the two matrices differ in shape"};
    }
    // [begin setup]
    // Steps 3 to 5: context, queue, program and kernel.
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    const cl::Program program = steps::build_program(context, {kernels::matrix_add}, kernel_dir);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint> kernel{program,
                                                                                   "matrix_add"};
    // [end setup]

    // [begin buffers]
    // Steps 6 and 7: buffers, and what goes into them.
    const std::size_t bytes = steps::size_in_bytes(a.values);
    const cl::Buffer a_buffer{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer b_buffer{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer sum_buffer{context, CL_MEM_WRITE_ONLY, bytes};
    queue.enqueueWriteBuffer(a_buffer, CL_TRUE, 0, bytes, a.values.data());
    queue.enqueueWriteBuffer(b_buffer, CL_TRUE, 0, bytes, b.values.data());
    steps::poison(queue, sum_buffer);
    // [end buffers]

    // [begin launch]
    // Steps 8 and 9: the arguments and the launch. Columns come first in a range.
    const cl::NDRange range{steps::round_up(a.cols, 8), steps::round_up(a.rows, 8)};
    kernel(cl::EnqueueArgs{queue, range}, a_buffer, b_buffer, sum_buffer,
           static_cast<cl_uint>(a.rows), static_cast<cl_uint>(a.cols));

    // Step 10: read the result. Step 11 is the closing brace: each object releases itself.
    Matrix sum{a.rows, a.cols, steps::poisoned<cl_int>(a.values.size())};
    queue.enqueueReadBuffer(sum_buffer, CL_TRUE, 0, bytes, sum.values.data());
    return sum;
    // [end launch]
}

Matrix add_on_cpu(const Matrix& a, const Matrix& b) {
    Matrix sum = a;
    for (std::size_t i = 0; i < sum.values.size(); ++i) {
        sum.values[i] += b.values[i];
    }
    return sum;
}

}  // namespace matrix_add
