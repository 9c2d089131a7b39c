#include <cub/device/device_histogram.cuh>

#include "cub_peer.hpp"

namespace bench {

CubPeer cub_histogram(const cuda::Buffer& samples, const cuda::Buffer& bins) {
    const int count = static_cast<int>(samples.bytes());
    return make_cub_peer("cub::DeviceHistogram::HistogramEven", [=](void* scratch,
                                                                    std::size_t& bytes) {
        // 257 edges, from 0 to 256, make 256 bins.
        return cub::DeviceHistogram::HistogramEven(scratch, bytes, samples.data<unsigned char>(),
                                                   bins.data<unsigned>(), 257, 0, 256, count);
    });
}

}  // namespace bench
