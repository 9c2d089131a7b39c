// What the CUDA peers share. It needs no header of CUDA's or OpenCL's, so any file can include it.
// All work goes to CUDA's default stream.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace bench::cuda {

/// Makes CUDA use the GPU of this name. Returns why it cannot, or empty text if it can.
std::string select_device(const std::string& name);

#if BENCH_WITH_CUDA

/// Throws steps::EnvironmentError, naming `call`, unless the `cudaError_t` says success.
void check(int status, const char* call);

/// Returns once the GPU is idle, and throws if any launch has failed.
void wait();

/// Memory on the GPU. Copies share it, as those of a cl::Buffer do, so a lambda can capture one.
class Buffer {
public:
    explicit Buffer(std::size_t bytes);

    template <class T>
    explicit Buffer(const std::vector<T>& values) : Buffer{values.size() * sizeof(T)} {
        write(values.data());
    }

    template <class T = void>
    T* data() const {
        return static_cast<T*>(memory_.get());
    }

    std::size_t bytes() const { return bytes_; }

    void poison() const;

    template <class T>
    std::vector<T> download() const {
        std::vector<T> values(bytes_ / sizeof(T));
        read(values.data(), values.size() * sizeof(T));
        return values;
    }

private:
    void write(const void* from) const;
    void read(void* to, std::size_t bytes) const;

    std::size_t bytes_;
    std::shared_ptr<void> memory_;
};

#endif

}  // namespace bench::cuda
