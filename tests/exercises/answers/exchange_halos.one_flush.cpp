// Fails with: Missing flush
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

    std::vector<cl::Event> upper_packed(1);
    std::vector<cl::Event> lower_packed(1);
    upper_queue.enqueueCopyBuffer(upper, to_lower, upper_halo - bytes, 0, bytes, &unpacked,
                                  &upper_packed.front());
    lower_queue.enqueueCopyBuffer(lower, to_upper, bytes, 0, bytes, &unpacked,
                                  &lower_packed.front());

    unpacked = std::vector<cl::Event>(2);
    lower_queue.enqueueCopyBuffer(to_lower, lower, 0, 0, bytes, &upper_packed, &unpacked.front());
    upper_queue.enqueueCopyBuffer(to_upper, upper, 0, upper_halo, bytes, &lower_packed,
                                  &unpacked.back());
    upper_queue.flush();
}
