// Buffers, images and samplers.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "simulator/driver/commands.hpp"

namespace driver {

using Triple = std::array<std::size_t, 3>;

/// The bytes of a buffer, which its sub-buffers share, or those of an image.
struct Storage {
    struct alignas(base_alignment) Line {
        char bytes[base_alignment];
    };

    std::vector<Line> own;  ///< Empty if it uses the host's memory.
    char* bytes = nullptr;
    std::string name;  ///< For messages.
    Ranges set;        ///< The bytes that something has stored to.
    History history;

    void note(const Stamp& command, Use use) { history.add(command, std::move(use), name); }
};

/// Where the rows of a box of bytes start.
struct Pitches {
    std::size_t row = 0;
    std::size_t slice = 0;
};

/// An image's storage has no padding. An array's images are its slices, even if they are 1D.
struct Image {
    cl_image_format format;
    std::size_t pixel_bytes;
    Triple size;
    Pitches host_pitches;  ///< In the memory that the program gave, if any.

    Pitches pitches() const { return {size[0] * pixel_bytes, size[0] * size[1] * pixel_bytes}; }
};

struct Memory : Handled<Memory, cl_mem, CL_INVALID_MEM_OBJECT> {
    std::shared_ptr<Context> context;
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    cl_mem_flags flags = 0;
    std::vector<cl_mem_properties> properties;
    std::shared_ptr<Memory> parent;
    std::shared_ptr<Storage> storage;
    std::size_t start = 0;  ///< In the storage.
    std::size_t size = 0;
    char* host = nullptr;  ///< With CL_MEM_USE_HOST_PTR.
    std::optional<Image> image;
    /// For each mapped pointer, what unmapping it does.
    std::multimap<const void*, Command::Work> mappings;

    bool has(cl_mem_flags flag) const { return (flags & flag) != 0; }
    bool has_slices() const;

    /// Fails unless it is an image.
    const Image& layout() const;
};

/// Checks the flags. It has no storage yet.
std::shared_ptr<Memory> new_memory(Context& context, const cl_mem_properties* properties,
                                   cl_mem_flags flags, const void* host);

/// Gives it `size` bytes: those at `host`, or new ones. Fails with `too_large` past the limit.
void allocate(Memory& memory, void* host, cl_int too_large);

/// Makes it a view of `parent` from `origin` on.
void share_storage(Memory& memory, Memory& parent, std::size_t origin);

struct Sampler : Handled<Sampler, cl_sampler, CL_INVALID_SAMPLER> {
    std::shared_ptr<Context> context;
    std::vector<cl_sampler_properties> properties;
    cl_bool normalized = CL_TRUE;
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
    cl_filter_mode filter = CL_FILTER_NEAREST;

    /// As in OpenCL C.
    cl_uint bits() const;
};

}  // namespace driver
