#include <cub/device/device_radix_sort.cuh>

#include "cub_peer.hpp"

namespace bench {

CubPeer cub_sort(const cuda::Buffer& unsorted, const cuda::Buffer& sorted) {
    const int count = static_cast<int>(unsorted.bytes() / sizeof(unsigned));
    const cuda::Buffer keys{unsorted.bytes()};
    CubPeer peer =
        make_cub_peer("cub::DeviceRadixSort::SortKeys", [=](void* scratch, std::size_t& bytes) {
            return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys.data<unsigned>(),
                                                  sorted.data<unsigned>(), count);
        });
    const std::function<void()> sort = peer.run;
    peer.run = [=] {
        cuda::check(cudaMemcpyAsync(keys.data(), unsorted.data(), unsorted.bytes(),
                                    cudaMemcpyDeviceToDevice),
                    "cudaMemcpyAsync");
        sort();
    };
    return peer;
}

}  // namespace bench
