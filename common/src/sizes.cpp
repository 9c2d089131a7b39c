#include <steps/sizes.hpp>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

namespace steps {

std::size_t element_count(std::size_t rows, std::size_t cols) {
    // Divide to test, since the product itself could wrap around.
    if (rows == 0 || cols == 0 || rows > max_elements / cols) {
        throw InputError{fmt::format("{} x {} is outside the limit of 1 to {} elements in an array",
                                     rows, cols, max_elements)};
    }
    return rows * cols;
}

void require_room(const cl::Device& device, const std::vector<std::uint64_t>& buffer_bytes) {
    const std::uint64_t largest = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    std::uint64_t total = 0;
    for (const std::uint64_t bytes : buffer_bytes) {
        if (bytes > largest) {
            throw InputError{
                fmt::format("this size needs a buffer of {} bytes, and the device's limit is {} "
                            "(CL_DEVICE_MAX_MEM_ALLOC_SIZE)",
                            bytes, largest)};
        }
        total += bytes;
    }

    const bool shared = is_cpu(device);
    const std::uint64_t room = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() / (shared ? 3 : 1);
    if (total > room) {
        throw InputError{fmt::format(
            "this size needs {} bytes of buffers, and the device's limit is {} ({})", total, room,
            shared ? "a third of CL_DEVICE_GLOBAL_MEM_SIZE, because the host's copies of the data "
                     "use the same memory"
                   : "CL_DEVICE_GLOBAL_MEM_SIZE")};
    }
}

}  // namespace steps
