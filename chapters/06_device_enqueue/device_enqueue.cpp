#include "device_enqueue.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "device_queue.hpp"
#include "embedded_kernels.hpp"

namespace device_enqueue {
namespace {

using cl::Buffer;

/// What the parent and the host both need to launch a child.
struct Job {
    cl::Context context;
    cl::CommandQueue queue;
    cl::Program program;
    Buffer a, b, c;
    cl_uint size = 0;
    cl_uint chunks = 0;
    cl_uint group = 0;
};

/// A chunk's status in the host's eyes. Anything else is a refusal; which code varies by driver.
constexpr cl_int enqueued = 0;  // CLK_SUCCESS in the kernel.
constexpr cl_int not_enqueued = -1;

// [begin parent]
/// Runs the parent, and returns what `enqueue_kernel` said to each of its work-items.
std::vector<cl_int> launch_parent(const cl::Device& device, Job& job) {
    const cl::CommandQueue device_queue = make_device_queue(job.context, device);
    std::vector<cl_int> status(job.chunks);
    const Buffer status_buffer{job.context, CL_MEM_WRITE_ONLY, steps::size_in_bytes(status)};
    steps::poison(job.queue, status_buffer);

    cl::KernelFunctor<Buffer, Buffer, Buffer, Buffer, cl_uint, cl_uint, cl_uint> parent{job.program,
                                                                                        "parent"};
    parent(cl::EnqueueArgs{job.queue, cl::NDRange{job.chunks}}, job.a, job.b, job.c, status_buffer,
           job.size, job.chunks, job.group);

    // A parent is complete only when its children are, so this waits for the whole family.
    job.queue.enqueueReadBuffer(status_buffer, CL_TRUE, 0, steps::size_in_bytes(status),
                                status.data());
    return status;
}
// [end parent]

// [begin rest]
/// Launches every chunk that the device did not enqueue, and counts who did what.
Result launch_the_rest(Job& job, const std::vector<cl_int>& status) {
    cl::KernelFunctor<Buffer, Buffer, Buffer, cl_uint, cl_uint> child{job.program, "child"};
    Result result;
    for (std::size_t chunk = 0; chunk < job.chunks; ++chunk) {
        if (status[chunk] == enqueued) {
            ++result.by_device;
        } else if (status[chunk] == steps::poison_value<cl_int>()) {
            ++result.unreported;  // A bug in the parent. Doing its work here would hide it.
        } else {
            const cl_uint first = chunk_start(chunk, job.chunks, job.size);
            const cl_uint end = chunk_start(chunk + 1, job.chunks, job.size);
            const cl::NDRange range{steps::round_up(end - first, job.group)};
            child(cl::EnqueueArgs{job.queue, range, cl::NDRange{job.group}}, job.a, job.b, job.c,
                  first, end);
            if (++result.by_host % 1024 == 0) {
                job.queue.finish();  // Waiting commands take memory, so do not pile them up.
            }
        }
    }
    return result;
}
// [end rest]

}  // namespace

std::size_t chunk_count(std::size_t size, std::size_t wanted) {
    const std::size_t chunks = std::min(size, wanted);
    if (chunks == 0 || chunks > max_chunks) {
        throw steps::InputError{fmt::format(
            "{} chunks are outside the limit of 1 to {}; change --chunks", chunks, max_chunks)};
    }
    return chunks;
}

cl_uint chunk_start(std::size_t chunk, std::size_t chunks, std::size_t size) {
    return static_cast<cl_uint>(std::uint64_t{chunk} * size / chunks);
}

Result scale(const cl::Device& device, Mode mode, const std::vector<float>& a,
             const std::vector<float>& b, std::size_t wanted_chunks,
             const std::filesystem::path& kernel_dir) {
    if (a.size() != b.size()) {
        throw steps::InputError{"A and B differ in length"};
    }
    Job job;
    job.chunks = static_cast<cl_uint>(chunk_count(a.size(), wanted_chunks));
    job.size = static_cast<cl_uint>(steps::element_count(a.size(), 1));
    job.context = cl::Context{device};
    job.queue = cl::CommandQueue{job.context, device};

    // [begin build]
    // The parent has a file to itself, because a device without the feature cannot compile it.
    if (mode == Mode::device) {
        job.program =
            steps::build_program(job.context, {kernels::child, kernels::parent}, kernel_dir,
                                 language_option(steps::device_version(device)));
    } else {
        job.program = steps::build_program(job.context, {kernels::child}, kernel_dir);
    }
    // [end build]
    job.group = static_cast<cl_uint>(steps::group_size({job.program, "child"}, device, 64));

    const std::size_t bytes = steps::size_in_bytes(a);
    job.a = Buffer{job.context, CL_MEM_READ_ONLY, bytes};
    job.b = Buffer{job.context, CL_MEM_READ_ONLY, bytes};
    job.c = Buffer{job.context, CL_MEM_WRITE_ONLY, bytes};
    job.queue.enqueueWriteBuffer(job.a, CL_TRUE, 0, bytes, a.data());
    job.queue.enqueueWriteBuffer(job.b, CL_TRUE, 0, bytes, b.data());
    steps::poison(job.queue, job.c);

    // Host mode is the case in which the device has enqueued nothing.
    Result result =
        launch_the_rest(job, mode == Mode::device ? launch_parent(device, job)
                                                  : std::vector<cl_int>(job.chunks, not_enqueued));
    result.c = steps::poisoned<float>(a.size());
    job.queue.enqueueReadBuffer(job.c, CL_TRUE, 0, bytes, result.c.data());
    return result;
}

}  // namespace device_enqueue
