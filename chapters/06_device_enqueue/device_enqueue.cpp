#include "device_enqueue.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "embedded_kernels.hpp"

namespace device_enqueue {
namespace {

using cl::Buffer;

/// What the parent and the host both need to launch a child.
struct Family {
    cl::Program program;
    Buffer a, b, c;
    cl_uint size = 0;
    cl_uint chunks = 0;
    cl_uint group = 0;
};

/// A chunk's status. Every code except `enqueued` is a refusal, and drivers use different ones.
constexpr cl_int enqueued = 0;  // CLK_SUCCESS in the kernel.
constexpr cl_int not_enqueued = -1;

// [begin parent]
/// Runs the parent, and returns the result of each work-item's call to `enqueue_kernel`.
std::vector<cl_int> launch_parent(const steps::Lab& lab, const Family& family) {
    const cl::CommandQueue device_queue = make_device_queue(lab.context, lab.device);
    const Buffer status = lab.output<cl_int>(family.chunks, "status");

    cl::KernelFunctor<Buffer, Buffer, Buffer, Buffer, cl_uint, cl_uint, cl_uint> parent{
        family.program, "parent"};
    parent(cl::EnqueueArgs{lab.queue, cl::NDRange{family.chunks}}, family.a, family.b, family.c,
           status, family.size, family.chunks, family.group);

    // A parent is complete only when its children are, so this waits for the whole family.
    return lab.download<cl_int>(status);
}
// [end parent]

// [begin rest]
/// Launches every chunk that the device did not enqueue, and counts the chunks of each kind.
Result launch_the_rest(const steps::Lab& lab, const Family& family,
                       const std::vector<cl_int>& status) {
    cl::KernelFunctor<Buffer, Buffer, Buffer, cl_uint, cl_uint> child{family.program, "child"};
    Result result;
    for (std::size_t chunk = 0; chunk < family.chunks; ++chunk) {
        if (status[chunk] == enqueued) {
            ++result.by_device;
        } else if (status[chunk] == steps::poison_value<cl_int>()) {
            ++result.unreported;  // A bug in the parent. Doing its work here would hide it.
        } else {
            const cl_uint first = chunk_start(chunk, family.chunks, family.size);
            const cl_uint end = chunk_start(chunk + 1, family.chunks, family.size);
            const cl::NDRange range{steps::round_up(end - first, family.group)};
            child(cl::EnqueueArgs{lab.queue, range, cl::NDRange{family.group}}, family.a, family.b,
                  family.c, first, end);
            if (++result.by_host % 1024 == 0) {
                lab.queue.finish();  // Waiting commands take memory, so limit their number.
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

Result scale(const steps::Lab& lab, Mode mode, const std::vector<float>& a,
             const std::vector<float>& b, std::size_t wanted_chunks) {
    if (a.size() != b.size()) {
        throw steps::InputError{"A and B differ in length"};
    }
    // [begin build]
    // The parent is in a separate file, because a device without the feature cannot compile it.
    const cl::Program program = mode == Mode::device
                                    ? lab.build({kernels::child, kernels::parent},
                                                language_option(steps::device_version(lab.device)))
                                    : lab.build({kernels::child});
    // [end build]
    const Family family{
        .program = program,
        .a = lab.upload(a, "a"),
        .b = lab.upload(b, "b"),
        .c = lab.output<float>(a.size(), "c"),
        .size = static_cast<cl_uint>(a.size()),
        .chunks = static_cast<cl_uint>(chunk_count(a.size(), wanted_chunks)),
        .group = static_cast<cl_uint>(steps::group_size({program, "child"}, lab.device, 64))};

    // Host mode is the case in which the device has enqueued nothing.
    const std::vector<cl_int> status = mode == Mode::device
                                           ? launch_parent(lab, family)
                                           : std::vector<cl_int>(family.chunks, not_enqueued);
    Result result = launch_the_rest(lab, family, status);
    result.c = lab.download<float>(family.c);
    return result;
}

}  // namespace device_enqueue
