#include "groups.hpp"

#include <fmt/format.h>
#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace matrix_multiply {

Matrix collect_ids(const cl::Device& device, std::size_t items, std::size_t group,
                   const std::filesystem::path& kernel_dir) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    const cl::Program program = steps::build_program(context, {kernels::ids}, kernel_dir);
    cl::KernelFunctor<cl::Buffer> ids{program, "ids"};

    Matrix table{3, items, steps::poisoned<cl_int>(3 * items)};
    const std::size_t bytes = steps::size_in_bytes(table.values);
    const cl::Buffer table_buffer{context, CL_MEM_WRITE_ONLY, bytes};
    steps::poison(queue, table_buffer);

    // [begin launch]
    ids(cl::EnqueueArgs{queue, cl::NDRange{items}, cl::NDRange{group}}, table_buffer);
    // [end launch]
    queue.enqueueReadBuffer(table_buffer, CL_TRUE, 0, bytes, table.values.data());
    return table;
}

std::vector<cl_int> reverse_groups(const cl::Device& device, const std::vector<cl_int>& values,
                                   std::size_t group, const std::filesystem::path& kernel_dir) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    // [begin define]
    const cl::Program program = steps::build_program(context, {kernels::reverse}, kernel_dir,
                                                     fmt::format("-DGROUP={}", group));
    // [end define]
    cl::KernelFunctor<cl::Buffer, cl::Buffer> reverse{program, "reverse"};

    const std::size_t bytes = steps::size_in_bytes(values);
    const cl::Buffer in{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer out{context, CL_MEM_WRITE_ONLY, bytes};
    queue.enqueueWriteBuffer(in, CL_TRUE, 0, bytes, values.data());
    steps::poison(queue, out);

    reverse(cl::EnqueueArgs{queue, cl::NDRange{values.size()}, cl::NDRange{group}}, in, out);
    std::vector<cl_int> reversed = steps::poisoned<cl_int>(values.size());
    queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, reversed.data());
    return reversed;
}

}  // namespace matrix_multiply
