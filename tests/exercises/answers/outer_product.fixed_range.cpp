// Fails with: The range or the bounds check is too small
#include <vector>

#include <steps/opencl.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

constexpr const char* source = R"(
__kernel void multiply(__global const int* a, __global const int* b, __global int* table,
                       const uint rows, const uint cols) {
    const size_t col = get_global_id(0);
    const size_t row = get_global_id(1);
    if (row < rows && col < cols) {
        table[row * cols + col] = a[row] * b[col];
    }
})";

std::vector<cl_int> outer_product(const cl::Device& device, const std::vector<cl_int>& a,
                                  const std::vector<cl_int>& b) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    const cl::Program program = steps::build_program(context, {{"multiply", source}});
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint> multiply{program,
                                                                                     "multiply"};

    std::vector<cl_int> table(a.size() * b.size());
    const cl::Buffer a_buffer{context, CL_MEM_READ_ONLY, steps::size_in_bytes(a)};
    const cl::Buffer b_buffer{context, CL_MEM_READ_ONLY, steps::size_in_bytes(b)};
    const cl::Buffer table_buffer{context, CL_MEM_WRITE_ONLY, steps::size_in_bytes(table)};
    queue.enqueueWriteBuffer(a_buffer, CL_TRUE, 0, steps::size_in_bytes(a), a.data());
    queue.enqueueWriteBuffer(b_buffer, CL_TRUE, 0, steps::size_in_bytes(b), b.data());

    const cl::NDRange range{32, 32};
    multiply(cl::EnqueueArgs{queue, range}, a_buffer, b_buffer, table_buffer,
             static_cast<cl_uint>(a.size()), static_cast<cl_uint>(b.size()));
    queue.enqueueReadBuffer(table_buffer, CL_TRUE, 0, steps::size_in_bytes(table), table.data());
    return table;
}
