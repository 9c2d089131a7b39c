#include "internal/arrays.hpp"

#include <cstdint>

#include <fmt/format.h>
#include <steps/error.hpp>

namespace steps {
namespace {

/// As a plain handle: the bindings' own query releases an object that it has failed to retain.
template <class Handle>
Handle owner_of(const cl::Buffer& buffer, cl_mem_info which) {
    Handle handle = nullptr;
    buffer.getInfo(which, &handle);
    return handle;
}

/// The address of the host memory that the buffer was lent, or 0 if it has memory of its own, or
/// if the driver no longer tells.
std::uintptr_t lent_address(const cl::Buffer& buffer) {
    if ((buffer.getInfo<CL_MEM_FLAGS>() & CL_MEM_USE_HOST_PTR) == 0) {
        return 0;
    }
    // Intel's CPU runtime gives a wrong address for a sub-buffer, so this asks the whole one.
    const Place place = place_of(buffer);
    void* start = nullptr;
    const cl_int status =
        clGetMemObjectInfo(place.whole, CL_MEM_HOST_PTR, sizeof start, &start, nullptr);
    return status == CL_SUCCESS ? reinterpret_cast<std::uintptr_t>(start) + place.offset : 0;
}

bool overlap(const cl::Buffer& a, const cl::Buffer& b) {
    const auto overlap_from = [&](std::uintptr_t a_start, std::uintptr_t b_start) {
        return a_start < b_start + b.getInfo<CL_MEM_SIZE>() &&
               b_start < a_start + a.getInfo<CL_MEM_SIZE>();
    };
    const Place of_a = place_of(a);
    const Place of_b = place_of(b);
    if (of_a.whole == of_b.whole) {
        return overlap_from(of_a.offset, of_b.offset);
    }
    return lent_address(a) != 0 && lent_address(b) != 0 &&
           overlap_from(lent_address(a), lent_address(b));
}

}  // namespace

Place place_of(const cl::Buffer& buffer) {
    const auto parent = owner_of<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    if (parent == nullptr) {
        return {buffer.get(), 0};
    }
    return {parent, buffer.getInfo<CL_MEM_OFFSET>()};
}

void require_array(const Lab& lab, const cl::Buffer& buffer, std::size_t count,
                   std::size_t element_bytes, std::string_view argument) {
    if (owner_of<cl_context>(buffer, CL_MEM_CONTEXT) != lab.context.get()) {
        throw InputError{
            fmt::format("the buffer `{}` belongs to another context, not to the lab's; make the "
                        "steps::Lab from a queue of that context",
                        argument)};
    }
    const std::size_t room = buffer.getInfo<CL_MEM_SIZE>() / element_bytes;
    if (count > room) {
        throw InputError{fmt::format("the buffer `{}` holds {} elements, and {} are needed",
                                     argument, room, count)};
    }
    // A driver aligns the memory that it allocates, but cannot move memory that it was lent.
    if (lent_address(buffer) % 64 != 0) {
        throw InputError{
            fmt::format("the buffer `{}` uses host memory (CL_MEM_USE_HOST_PTR), which must then "
                        "start at a multiple of 64 bytes",
                        argument)};
    }
}

void require_apart(const cl::Buffer& input, const cl::Buffer& output, std::string_view input_name,
                   std::string_view output_name) {
    if (overlap(input, output)) {
        throw InputError{
            fmt::format("`{}` and `{}` must be different buffers, and must not overlap", input_name,
                        output_name)};
    }
}

}  // namespace steps
