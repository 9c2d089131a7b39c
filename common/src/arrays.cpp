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
    check(clGetMemObjectInfo(buffer.get(), which, sizeof(Handle), &handle, nullptr),
          "clGetMemObjectInfo");
    return handle;
}

/// The address of the host memory that the buffer was lent, or 0 if it has memory of its own.
std::uintptr_t lent_address(const cl::Buffer& buffer) {
    const bool is_lent = (buffer.getInfo<CL_MEM_FLAGS>() & CL_MEM_USE_HOST_PTR) != 0;
    return is_lent ? reinterpret_cast<std::uintptr_t>(buffer.getInfo<CL_MEM_HOST_PTR>()) : 0;
}

/// The bytes from `begin` up to `end` of a whole buffer, or of the host's memory if `whole` is
/// null.
struct Extent {
    cl_mem whole;
    std::uintptr_t begin;
    std::uintptr_t end;
};

Extent extent_of(const cl::Buffer& buffer) {
    const Place place = place_of(buffer);
    const std::uintptr_t lent = lent_address(place.whole);
    const std::uintptr_t begin = lent + place.offset;
    return {lent != 0 ? nullptr : place.whole.get(), begin, begin + buffer.getInfo<CL_MEM_SIZE>()};
}

}  // namespace

Place place_of(const cl::Buffer& buffer) {
    const auto parent = owner_of<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    if (parent == nullptr) {
        return {buffer, 0};
    }
    return {cl::Buffer{parent, true}, buffer.getInfo<CL_MEM_OFFSET>()};
}

void require_array(const Lab& lab, const cl::Buffer& buffer, std::size_t count,
                   std::size_t element_bytes, std::string_view argument) {
    if (owner_of<cl_context>(buffer, CL_MEM_CONTEXT) != lab.context.get()) {
        throw InputError{
            fmt::format("the buffer `{}` belongs to another context than the lab's; make the "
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
    const Extent one = extent_of(input);
    const Extent other = extent_of(output);
    if (one.whole == other.whole && one.begin < other.end && other.begin < one.end) {
        throw InputError{
            fmt::format("`{}` and `{}` must be different buffers, and must not overlap", input_name,
                        output_name)};
    }
}

}  // namespace steps
