#include "cuda.hpp"

#if BENCH_WITH_CUDA
#include <cuda_runtime_api.h>
#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/poison.hpp>
#endif

namespace bench::cuda {

#if BENCH_WITH_CUDA

std::string select_device(const std::string& name) {
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
        return fmt::format("CUDA finds no usable GPU ({})", cudaGetErrorName(status));
    }
    for (int index = 0; index < count; ++index) {
        cudaDeviceProp properties{};
        check(cudaGetDeviceProperties(&properties, index), "cudaGetDeviceProperties");
        if (name == properties.name) {
            check(cudaSetDevice(index), "cudaSetDevice");
            return {};
        }
    }
    return "CUDA does not run on this device";
}

void check(int status, const char* call) {
    if (status != cudaSuccess) {
        throw steps::EnvironmentError{fmt::format(
            "{} failed: {}", call, cudaGetErrorString(static_cast<cudaError_t>(status)))};
    }
}

void wait() {
    check(cudaGetLastError(), "a CUDA launch");
    check(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
}

Buffer::Buffer(std::size_t bytes) : bytes_{bytes} {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "cudaMalloc");
    memory_ = std::shared_ptr<void>{memory, cudaFree};
}

void Buffer::poison() const {
    check(cudaMemset(data(), steps::poison_byte, bytes_), "cudaMemset");
}

void Buffer::write(const void* from) const {
    check(cudaMemcpy(data(), from, bytes_, cudaMemcpyHostToDevice), "cudaMemcpy");
}

void Buffer::read(void* to, std::size_t bytes) const {
    check(cudaMemcpy(to, data(), bytes, cudaMemcpyDeviceToHost), "cudaMemcpy");
}

#else

std::string select_device(const std::string& /*name*/) {
    return "CUDA is not installed";
}

#endif

}  // namespace bench::cuda
