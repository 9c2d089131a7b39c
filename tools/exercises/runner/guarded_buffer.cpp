#include "runner/guarded_buffer.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/random.hpp>

namespace exercises {
namespace {

/// A multiple of the alignment that any device asks of a sub-buffer.
constexpr std::size_t guard_bytes = 16 * 1024;

}  // namespace

GuardedBuffer::GuardedBuffer(const cl::Context& context, const cl::CommandQueue& queue,
                             const Bytes& contents)
    : queue_{queue} {
    // A pattern of its own for each buffer, or a copy from one guard zone to another would pass.
    static steps::Random random{7};
    before_ = random.integers<cl_uchar>(contents.size() + 2 * guard_bytes, 1, 127);
    std::copy(contents.begin(), contents.end(), before_.data() + guard_bytes);
    // Not CL_MEM_COPY_HOST_PTR: with that, NVIDIA's driver shows no stray write in the guard zones.
    outer_ = cl::Buffer{context, CL_MEM_READ_WRITE, before_.size()};
    queue.enqueueWriteBuffer(outer_, CL_TRUE, 0, before_.size(), before_.data());
    const cl_buffer_region middle{guard_bytes, contents.size()};
    inner_ = outer_.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &middle);
}

Bytes GuardedBuffer::read() const {
    Bytes bytes(before_.size() - 2 * guard_bytes);
    queue_.enqueueReadBuffer(inner_, CL_TRUE, 0, bytes.size(), bytes.data());
    return bytes;
}

std::string GuardedBuffer::describe_damage(const std::string& name) const {
    Bytes now(before_.size());
    queue_.enqueueReadBuffer(outer_, CL_TRUE, 0, now.size(), now.data());
    const auto is_intact = [&](std::size_t start) {
        return std::equal(now.data() + start, now.data() + start + guard_bytes,
                          before_.data() + start);
    };
    if (is_intact(0) && is_intact(now.size() - guard_bytes)) {
        return "";
    }
    return fmt::format(
        "Write out of bounds: the guard zone {} of {} has changed.\nA guard zone cannot show which "
        "line wrote there. Check each index, and remember that some work-items have no element.",
        is_intact(0) ? "past the end" : "before the start", name);
}

}  // namespace exercises
