#include <vector>

#include <steps/opencl.hpp>

// `upper` has `upper_cells` floats, and its last `halo_cells` are its halo. The first `halo_cells`
// of `lower` are that band's halo. `to_lower` and `to_upper` each hold `halo_cells` floats.
// `unpacked` is empty at the first call. At later calls it holds what you left in it.
void exchange_halos(cl::CommandQueue& upper_queue, const cl::Buffer& upper,
                    cl::CommandQueue& lower_queue, const cl::Buffer& lower,
                    const cl::Buffer& to_lower, const cl::Buffer& to_upper, std::size_t upper_cells,
                    std::size_t halo_cells, std::vector<cl::Event>& unpacked) {
    const std::size_t bytes = halo_cells * sizeof(float);
    const std::size_t upper_halo = upper_cells * sizeof(float) - bytes;
    std::vector<float> rows(halo_cells);

    upper_queue.enqueueReadBuffer(upper, CL_TRUE, upper_halo - bytes, bytes, rows.data());
    lower_queue.enqueueWriteBuffer(lower, CL_TRUE, 0, bytes, rows.data());

    lower_queue.enqueueReadBuffer(lower, CL_TRUE, bytes, bytes, rows.data());
    upper_queue.enqueueWriteBuffer(upper, CL_TRUE, upper_halo, bytes, rows.data());
}
