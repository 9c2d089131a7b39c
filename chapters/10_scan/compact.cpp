#include <algorithm>

#include "embedded_kernels.hpp"
#include "scan.hpp"

namespace scan {

std::vector<cl_uint> compact(const steps::Lab& lab, const cl::Buffer& values, cl_uint least) {
    const std::size_t count = values.getInfo<CL_MEM_SIZE>() / sizeof(cl_uint);
    Scanner scanner{lab, best_rung(lab.device), count};

    const cl::Program program = lab.build({kernels::compact});
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl::Buffer> mark{program, "mark"};
    cl::KernelFunctor<cl::Buffer, cl_uint, cl_uint, cl::Buffer, cl::Buffer> scatter{program,
                                                                                    "scatter"};
    const cl::Buffer places = lab.output<cl_uint>(count, "places");
    const cl::Buffer kept = lab.output<cl_uint>(count, "kept");

    // [begin steps]
    const cl::EnqueueArgs launch{lab.queue, cl::NDRange{steps::round_up(count, 256)}};
    mark(launch, values, static_cast<cl_uint>(count), least, places);
    scanner.enqueue(places, places);
    scatter(launch, values, static_cast<cl_uint>(count), least, places, kept);

    // The total is the number of values kept. The `min` keeps a faulty total within the buffer.
    return lab.download<cl_uint>(kept, std::min<std::size_t>(scanner.total(), count));
    // [end steps]
}

}  // namespace scan
