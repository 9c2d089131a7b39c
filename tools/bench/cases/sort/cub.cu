#include <cub/device/device_radix_sort.cuh>

#include "cub_peer.hpp"

namespace bench {

CubPeer cub_sort(const cuda::Buffer& keys, const cuda::Buffer& sorted) {
    const int count = static_cast<int>(keys.bytes() / sizeof(unsigned));
    return make_cub_peer("cub::DeviceRadixSort::SortKeys", [=](void* scratch, std::size_t& bytes) {
        return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys.data<unsigned>(),
                                              sorted.data<unsigned>(), count);
    });
}

}  // namespace bench
