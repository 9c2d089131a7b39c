#include <algorithm>

#include "simulator/driver/box.hpp"
#include "simulator/driver/service.hpp"

namespace driver {
namespace {

using std::size_t;

size_t pixel_bytes(const cl_image_format* given) {
    require(given != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    const auto [order, type] = *given;
    for (const auto& [format, bytes] : engine().formats) {
        if (format.image_channel_order == order && format.image_channel_data_type == type) {
            return bytes;
        }
    }
    require(
        order >= CL_R && order <= CL_ABGR && type >= CL_SNORM_INT8 && type <= CL_UNORM_INT_101010_2,
        CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    lack("a rare format of image, one that clGetSupportedImageFormats does not list",
         CL_IMAGE_FORMAT_NOT_SUPPORTED);
}

Triple size_of(const cl_image_desc& wanted) {
    const size_t width = wanted.image_width;
    // clang-format off
    switch (wanted.image_type) {
        case CL_MEM_OBJECT_IMAGE1D:
        case CL_MEM_OBJECT_IMAGE1D_BUFFER: return {width, 1, 1};
        case CL_MEM_OBJECT_IMAGE1D_ARRAY: return {width, 1, wanted.image_array_size};
        case CL_MEM_OBJECT_IMAGE2D: return {width, wanted.image_height, 1};
        case CL_MEM_OBJECT_IMAGE2D_ARRAY:
            return {width, wanted.image_height, wanted.image_array_size};
        case CL_MEM_OBJECT_IMAGE3D: return {width, wanted.image_height, wanted.image_depth};
        default: throw Failure{CL_INVALID_IMAGE_DESCRIPTOR};
    }
    // clang-format on
}

void check_size(cl_mem_object_type type, const Triple& size) {
    const size_t side = type == CL_MEM_OBJECT_IMAGE3D          ? largest_image_depth
                        : type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? largest_buffer
                                                               : largest_image_side;
    require(std::min({size[0], size[1], size[2]}) > 0, CL_INVALID_IMAGE_DESCRIPTOR);
    require(size[0] <= side && size[1] <= side && size[2] <= largest_image_depth,
            CL_INVALID_IMAGE_SIZE);
}

void view_buffer(Memory& image, cl_mem handle) {
    if (image.type == CL_MEM_OBJECT_IMAGE2D) {
        lack("a 2D image that is made from a buffer or another image", CL_INVALID_OPERATION);
    }
    Memory& buffer = Memory::from(handle, CL_INVALID_IMAGE_DESCRIPTOR);
    require(
        image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER && !buffer.image && image.size <= buffer.size,
        CL_INVALID_IMAGE_DESCRIPTOR);
    require(!image.has(CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR),
            CL_INVALID_VALUE);
    share_storage(image, buffer, 0);
}

/// With padding, the host's memory is only a copy, which mapping brings up to date.
void take_pixels(Memory& image, Image& layout, const cl_image_desc& wanted, void* host) {
    const Pitches packed = layout.pitches();
    Pitches given = image_pitches(image, wanted.image_row_pitch, wanted.image_slice_pitch);
    given.row = given.row == 0 ? packed.row : given.row;
    given.slice = given.slice == 0 ? given.row * layout.size[1] : given.slice;
    const bool is_packed = given.row == packed.row && given.slice == packed.slice;
    require(given.row >= packed.row && given.row % layout.pixel_bytes == 0 &&
                given.slice / given.row >= layout.size[1] && (is_packed || host != nullptr),
            CL_INVALID_IMAGE_DESCRIPTOR);
    allocate(image, is_packed ? image.host : nullptr, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    if (host != nullptr) {
        const Triple size{packed.row, layout.size[1], layout.size[2]};
        copy_rows(host_box(host, {}, size, given), host_box(image.storage->bytes, {}, size));
    }
    layout.host_pitches = image.host == nullptr ? packed : given;
}

cl_mem create_image_with_properties(Context& context, const cl_mem_properties* properties,
                                    cl_mem_flags flags, const cl_image_format* format,
                                    const cl_image_desc* wanted, void* host) {
    const auto image = new_memory(context, properties, flags, host);
    const size_t bytes = pixel_bytes(format);
    require(wanted != nullptr && wanted->num_mip_levels == 0 && wanted->num_samples == 0,
            CL_INVALID_IMAGE_DESCRIPTOR);
    Image& layout = image->image.emplace(Image{*format, bytes, size_of(*wanted)});
    check_size(wanted->image_type, layout.size);
    layout.host_pitches = layout.pitches();
    image->type = wanted->image_type;
    image->size = layout.pitches().slice * layout.size[2];
    if (wanted->buffer != nullptr || image->type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        view_buffer(*image, wanted->buffer);
    } else {
        take_pixels(*image, layout, *wanted, host);
    }
    return image->hand_out();
}

cl_mem create_image(Context& context, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc* wanted, void* host) {
    return create_image_with_properties(context, nullptr, flags, format, wanted, host);
}

cl_mem create_image_2d(Context& context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t row, void* host) {
    const cl_image_desc wanted{CL_MEM_OBJECT_IMAGE2D, width, height, 1, 1, row};
    return create_image(context, flags, format, &wanted, host);
}

cl_mem create_image_3d(Context& context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t depth, size_t row, size_t slice,
                       void* host) {
    const cl_image_desc wanted{CL_MEM_OBJECT_IMAGE3D, width, height, depth, 1, row, slice};
    return create_image(context, flags, format, &wanted, host);
}

void list_formats(Context& /*context*/, cl_mem_flags /*flags*/, cl_mem_object_type type,
                  cl_uint room, cl_image_format* list, cl_uint* count) {
    require(type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER &&
                (list == nullptr || room > 0),
            CL_INVALID_VALUE);
    const auto& formats = engine().formats;
    for (size_t i = 0; list != nullptr && i < std::min<size_t>(room, formats.size()); ++i) {
        list[i] = formats[i].format;
    }
    tell(count, static_cast<cl_uint>(formats.size()));
}

Answer image_info(Memory& image, cl_image_info what) {
    const Image& layout = image.layout();
    const bool is_3d = image.type == CL_MEM_OBJECT_IMAGE3D;
    const bool has_rows = image.type <= CL_MEM_OBJECT_IMAGE2D_ARRAY;
    // clang-format off
    switch (what) {
        case CL_IMAGE_FORMAT: return layout.format;
        case CL_IMAGE_ELEMENT_SIZE: return layout.pixel_bytes;
        case CL_IMAGE_ROW_PITCH: return layout.host_pitches.row;
        case CL_IMAGE_SLICE_PITCH: return image.has_slices() ? layout.host_pitches.slice : 0;
        case CL_IMAGE_WIDTH: return layout.size[0];
        case CL_IMAGE_HEIGHT: return has_rows ? layout.size[1] : 0;
        case CL_IMAGE_DEPTH: return is_3d ? layout.size[2] : 0;
        case CL_IMAGE_ARRAY_SIZE: return image.has_slices() && !is_3d ? layout.size[2] : 0;
        case CL_IMAGE_BUFFER: return image.parent ? image.parent->handle() : nullptr;
        case CL_IMAGE_NUM_MIP_LEVELS:
        case CL_IMAGE_NUM_SAMPLES: return cl_uint{0};
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

}  // namespace

bool Memory::has_slices() const {
    return type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
           type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
}

const Image& Memory::layout() const {
    if (!image) {
        throw Failure{CL_INVALID_MEM_OBJECT};
    }
    return *image;
}

void add_image_calls(cl_icd_dispatch& table) {
    table.clCreateImage = Entry<create_image>::create;
    table.clCreateImageWithProperties = Entry<create_image_with_properties>::create;
    table.clCreateImage2D = Entry<create_image_2d>::create;
    table.clCreateImage3D = Entry<create_image_3d>::create;
    table.clGetSupportedImageFormats = Entry<list_formats>::call;
    table.clGetImageInfo = Entry<image_info>::query;
}

}  // namespace driver
