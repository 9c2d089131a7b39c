#include "compact.hpp"

#include <algorithm>

#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"
#include "scan.hpp"

namespace scan {

std::vector<cl_uint> compact(cl::CommandQueue& queue, const cl::Buffer& values, cl_uint least,
                             const std::filesystem::path& kernel_dir) {
    const std::size_t bytes = values.getInfo<CL_MEM_SIZE>();
    const std::size_t count = bytes / sizeof(cl_uint);
    Scanner scanner{queue, best_rung(queue.getInfo<CL_QUEUE_DEVICE>()), count, kernel_dir};

    const cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
    const cl::Program program = steps::build_program(context, {kernels::compact}, kernel_dir);
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl::Buffer> mark{program, "mark"};
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl::Buffer, cl::Buffer> scatter{program,
                                                                                    "scatter"};
    const cl::Buffer places{context, CL_MEM_READ_WRITE, bytes};
    const cl::Buffer kept{context, CL_MEM_WRITE_ONLY, bytes};
    steps::poison(queue, places);
    steps::poison(queue, kept);

    // [begin steps]
    const cl::EnqueueArgs launch{queue, cl::NDRange{steps::round_up(count, 256)}};
    mark(launch, values, static_cast<cl_uint>(count), least, places);
    scanner.enqueue(places, places);
    scatter(launch, values, static_cast<cl_uint>(count), least, places, kept);

    // The marks add up to the number kept. Never let a device's number size a read unchecked.
    auto result = steps::poisoned<cl_uint>(std::min<std::size_t>(scanner.total(), count));
    if (!result.empty()) {  // OpenCL 1.2 refuses a read of no bytes.
        queue.enqueueReadBuffer(kept, CL_TRUE, 0, steps::size_in_bytes(result), result.data());
    }
    return result;
    // [end steps]
}

}  // namespace scan
