#include <cub/device/device_reduce.cuh>

#include "cub_peer.hpp"

namespace bench {

CubPeer cub_reduce(const cuda::Buffer& values, const cuda::Buffer& total) {
    const int count = static_cast<int>(values.bytes() / sizeof(float));
    return make_cub_peer("cub::DeviceReduce::Sum", [=](void* scratch, std::size_t& bytes) {
        return cub::DeviceReduce::Sum(scratch, bytes, values.data<float>(), total.data<float>(),
                                      count);
    });
}

}  // namespace bench
