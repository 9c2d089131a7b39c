#include <cub/device/device_scan.cuh>

#include "cub_peer.hpp"

namespace bench {

CubPeer cub_scan(const cuda::Buffer& values, const cuda::Buffer& sums) {
    const int count = static_cast<int>(values.bytes() / sizeof(unsigned));
    return make_cub_peer("cub::DeviceScan::ExclusiveSum", [=](void* scratch, std::size_t& bytes) {
        return cub::DeviceScan::ExclusiveSum(scratch, bytes, values.data<unsigned>(),
                                             sums.data<unsigned>(), count);
    });
}

}  // namespace bench
