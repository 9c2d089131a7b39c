#include "compact.hpp"

#include <algorithm>

#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace scan {

std::vector<cl_uint> compact(Lab& lab, const cl::Buffer& values, cl_uint least) {
    const std::size_t bytes = values.getInfo<CL_MEM_SIZE>();
    const std::size_t count = bytes / sizeof(cl_uint);
    Scanner scanner{lab, best_rung(lab.device), count};

    const cl::Program program =
        steps::build_program(lab.context, {kernels::compact}, lab.kernel_dir);
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl::Buffer> mark{program, "mark"};
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl::Buffer, cl::Buffer> scatter{program,
                                                                                    "scatter"};
    const cl::Buffer places = lab.output(bytes);
    const cl::Buffer kept = lab.output(bytes);

    // [begin steps]
    const cl::EnqueueArgs launch{lab.queue, cl::NDRange{steps::round_up(count, 256)}};
    mark(launch, values, static_cast<cl_uint>(count), least, places);
    scanner.enqueue(places, places);
    scatter(launch, values, static_cast<cl_uint>(count), least, places, kept);

    // The marks add up to the number kept. Never let a device's number size a read unchecked.
    return lab.download<cl_uint>(kept, std::min<std::size_t>(scanner.total(), count));
    // [end steps]
}

}  // namespace scan
