/// @file
/// A device with its context and queue, and helpers that build programs and make buffers.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <steps/kernel_file.hpp>
#include <steps/opencl.hpp>
#include <steps/poison.hpp>
#include <steps/sizes.hpp>

namespace steps {

/// @cond
class ScratchPool;
/// @endcond

/// Where kernels run. It counts in elements, never in bytes, and it launches nothing by itself.
/// Copies share the context, the queue, the built programs, and what the components keep between
/// calls. Use them from one thread at a time.
class Lab {
public:
    // [begin lab]
    cl::Device device;               ///< The device that runs the kernels.
    cl::Context context;             ///< A context that holds it.
    mutable cl::CommandQueue queue;  ///< In order. Even a const Lab can enqueue on it.

    /// Makes a context, and a queue that records event times. Kernel files that `kernel_dir`
    /// holds replace the embedded ones.
    explicit Lab(const cl::Device& chosen, std::filesystem::path kernel_dir = {});

    /// Builds `files`, joined in order. A second call with the same arguments builds nothing.
    /// Throws BuildError, InputError or EnvironmentError, as build_program() does.
    cl::Program build(const std::vector<KernelFile>& files, const std::string& options = {}) const;

    /// A new buffer that holds `values`. Error messages call it `name`.
    /// Throws InputError if there are none, or more than max_elements.
    template <class T>
    cl::Buffer upload(const std::vector<T>& values, std::string_view name = "input") const {
        cl::Buffer buffer = allocate<T>(values.size(), name);
        queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, size_in_bytes(values), values.data());
        return buffer;
    }

    /// A new buffer of `count` elements, full of poison. Throws InputError as upload() does.
    template <class T>
    cl::Buffer output(std::size_t count, std::string_view name = "output") const {
        cl::Buffer buffer = allocate<T>(count, name);
        poison(queue, buffer);
        return buffer;
    }

    /// Waits for the queue, and returns the first `count` elements of `buffer`.
    template <class T>
    std::vector<T> download(const cl::Buffer& buffer, std::size_t count) const {
        std::vector<T> values = poisoned<T>(count);
        if (count > 0) {  // OpenCL 1.2 refuses a read of no bytes.
            queue.enqueueReadBuffer(buffer, CL_TRUE, 0, size_in_bytes(values), values.data());
        }
        return values;
    }
    // [end lab]

    /// Works on a queue that you already have, with its device and its context.
    /// Throws InputError if the queue is out of order.
    explicit Lab(const cl::CommandQueue& existing, std::filesystem::path kernel_dir = {});

    /// Waits for the queue, and returns all the elements of `buffer`.
    template <class T>
    std::vector<T> download(const cl::Buffer& buffer) const {
        return download<T>(buffer, buffer.getInfo<CL_MEM_SIZE>() / sizeof(T));
    }

    /// A new buffer of `count` elements, which hold anything at all.
    /// Throws InputError if `count` is zero or above max_elements.
    template <class T>
    cl::Buffer allocate(std::size_t count, std::string_view name) const {
        const std::size_t bytes = element_count(count, 1) * sizeof(T);
        return allocator_ ? allocator_(bytes, name) : cl::Buffer{context, CL_MEM_READ_WRITE, bytes};
    }

    /// Makes a buffer of so many bytes, which has this name.
    using Allocator = std::function<cl::Buffer(std::size_t, std::string_view)>;

    /// Takes every further buffer from `allocator`: a pool, say, or one that adds guard zones.
    /// The components then ask it for their scratch memory at each call, and keep none.
    void set_allocator(Allocator allocator);

private:
    /// @cond
    friend class Scratch;
    /// @endcond

    using Programs = std::map<std::string, cl::Program>;

    std::filesystem::path kernel_dir_;
    std::shared_ptr<Programs> programs_ = std::make_shared<Programs>();
    std::shared_ptr<ScratchPool> scratch_;
    Allocator allocator_;
};

}  // namespace steps
