// The commands that read, write, copy, fill and map buffers and images.
#include <bit>

#include "simulator/driver/box.hpp"
#include "simulator/driver/service.hpp"

namespace driver {
namespace {

using std::size_t;

void check_host_may(const Memory& memory, bool read, bool write) {
    require(!memory.has(CL_MEM_HOST_NO_ACCESS) && !(read && memory.has(CL_MEM_HOST_WRITE_ONLY)) &&
                !(write && memory.has(CL_MEM_HOST_READ_ONLY)),
            CL_INVALID_OPERATION);
}

void transfer(Command& command, cl_command_type type, const char* name, const Box& from,
              const Box& to, cl_bool blocking = CL_FALSE) {
    command.check_context((from.memory ? from : to).memory->context);
    if (from.memory && to.memory) {
        command.check_context(to.memory->context);
        require(from.memory->storage != to.memory->storage || (from.ranges() & to.ranges()).empty(),
                CL_MEM_COPY_OVERLAP);
    } else {
        check_host_may(*(from.memory ? from : to).memory, !to.memory, !from.memory);
    }
    const auto work = [=](const Stamp& stamp) {
        copy_rows(from, to);
        from.note_read(stamp);
        to.note_written(stamp);
    };
    command.enqueue(type, name, work, blocking);
}

Box span_of(Memory& buffer, size_t offset, size_t size) {
    return buffer_box(buffer, {offset, 0, 0}, {size, 1, 1});
}

void read_buffer(Command& command, Memory& buffer, cl_bool blocking, size_t offset, size_t size,
                 void* host) {
    transfer(command, CL_COMMAND_READ_BUFFER, "clEnqueueReadBuffer", span_of(buffer, offset, size),
             host_box(host, {}, {size, 1, 1}), blocking);
}

void write_buffer(Command& command, Memory& buffer, cl_bool blocking, size_t offset, size_t size,
                  const void* host) {
    transfer(command, CL_COMMAND_WRITE_BUFFER, "clEnqueueWriteBuffer",
             host_box(host, {}, {size, 1, 1}), span_of(buffer, offset, size), blocking);
}

void copy_buffer(Command& command, Memory& from, Memory& to, size_t from_offset, size_t to_offset,
                 size_t size) {
    transfer(command, CL_COMMAND_COPY_BUFFER, "clEnqueueCopyBuffer",
             span_of(from, from_offset, size), span_of(to, to_offset, size));
}

void read_rect(Command& command, Memory& buffer, cl_bool blocking, const size_t* origin,
               const size_t* host_origin, const size_t* region, size_t row, size_t slice,
               size_t host_row, size_t host_slice, void* host) {
    transfer(command, CL_COMMAND_READ_BUFFER_RECT, "clEnqueueReadBufferRect",
             buffer_box(buffer, triple(origin), extent(region), {row, slice}),
             host_box(host, triple(host_origin), extent(region), {host_row, host_slice}), blocking);
}

void write_rect(Command& command, Memory& buffer, cl_bool blocking, const size_t* origin,
                const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                size_t host_row, size_t host_slice, const void* host) {
    transfer(command, CL_COMMAND_WRITE_BUFFER_RECT, "clEnqueueWriteBufferRect",
             host_box(host, triple(host_origin), extent(region), {host_row, host_slice}),
             buffer_box(buffer, triple(origin), extent(region), {row, slice}), blocking);
}

void copy_rect(Command& command, Memory& from, Memory& to, const size_t* from_origin,
               const size_t* to_origin, const size_t* region, size_t from_row, size_t from_slice,
               size_t to_row, size_t to_slice) {
    transfer(command, CL_COMMAND_COPY_BUFFER_RECT, "clEnqueueCopyBufferRect",
             buffer_box(from, triple(from_origin), extent(region), {from_row, from_slice}),
             buffer_box(to, triple(to_origin), extent(region), {to_row, to_slice}));
}

void read_image(Command& command, Memory& image, cl_bool blocking, const size_t* origin,
                const size_t* region, size_t row, size_t slice, void* host) {
    const Box box = image_box(image, origin, region);
    transfer(command, CL_COMMAND_READ_IMAGE, "clEnqueueReadImage", box,
             host_box(host, {}, box.size, image_pitches(image, row, slice)), blocking);
}

void write_image(Command& command, Memory& image, cl_bool blocking, const size_t* origin,
                 const size_t* region, size_t row, size_t slice, const void* host) {
    const Box box = image_box(image, origin, region);
    transfer(command, CL_COMMAND_WRITE_IMAGE, "clEnqueueWriteImage",
             host_box(host, {}, box.size, image_pitches(image, row, slice)), box, blocking);
}

void copy_image(Command& command, Memory& from, Memory& to, const size_t* from_origin,
                const size_t* to_origin, const size_t* region) {
    require(Answer{from.layout().format}.bytes == Answer{to.layout().format}.bytes,
            CL_IMAGE_FORMAT_MISMATCH);
    const Box source = image_box(from, from_origin, region);
    Box target = image_box(to, to_origin, region);
    // The images of a 1D array may come from the rows of another image, or go to them.
    if (source.size != target.size) {
        target = {
            target.memory, target.first, source.size, {target.pitches.row, target.pitches.row}};
    }
    transfer(command, CL_COMMAND_COPY_IMAGE, "clEnqueueCopyImage", source, target);
}

void copy_image_to_buffer(Command& command, Memory& image, Memory& buffer, const size_t* origin,
                          const size_t* region, size_t offset) {
    const Box box = image_box(image, origin, region);
    transfer(command, CL_COMMAND_COPY_IMAGE_TO_BUFFER, "clEnqueueCopyImageToBuffer", box,
             buffer_box(buffer, {offset, 0, 0}, box.size));
}

void copy_buffer_to_image(Command& command, Memory& buffer, Memory& image, size_t offset,
                          const size_t* origin, const size_t* region) {
    const Box box = image_box(image, origin, region);
    transfer(command, CL_COMMAND_COPY_BUFFER_TO_IMAGE, "clEnqueueCopyBufferToImage",
             buffer_box(buffer, {offset, 0, 0}, box.size), box);
}

void fill(Command& command, cl_command_type type, const char* name, const Box& box,
          const std::string& pattern) {
    command.check_context(box.memory->context);
    command.enqueue(type, name, [=](const Stamp& stamp) {
        box.each_row([&](size_t y, size_t z) {
            for (size_t x = 0; x < box.size[0]; x += pattern.size()) {
                pattern.copy(box.row(y, z) + x, pattern.size());
            }
        });
        box.note_written(stamp);
    });
}

void fill_buffer(Command& command, Memory& buffer, const void* pattern, size_t pattern_size,
                 size_t offset, size_t size) {
    require(pattern != nullptr && std::has_single_bit(pattern_size) &&
                pattern_size <= sizeof(cl_long16) && (offset | size) % pattern_size == 0,
            CL_INVALID_VALUE);
    fill(command, CL_COMMAND_FILL_BUFFER, "clEnqueueFillBuffer", span_of(buffer, offset, size),
         {static_cast<const char*>(pattern), pattern_size});
}

void fill_image(Command& command, Memory& image, const void* colour, const size_t* origin,
                const size_t* region) {
    require(colour != nullptr, CL_INVALID_VALUE);
    const cl_image_format format = image.layout().format;
    Reply pixel = ask({"gpu-pixel",
                       std::to_string(format.image_channel_order),
                       std::to_string(format.image_channel_data_type),
                       {static_cast<const char*>(colour), sizeof(cl_float4)}});
    fill(command, CL_COMMAND_FILL_IMAGE, "clEnqueueFillImage", image_box(image, origin, region),
         pixel.text());
}

/// `shown` is where the program sees `box`. Mostly that is the box itself.
void* map(Command& command, cl_command_type type, const char* name, const Box& box,
          const Box& shown, cl_map_flags flags, cl_bool blocking) {
    command.check_context(box.memory->context);
    require(flags <= CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_VALUE);
    const bool writes = flags != CL_MAP_READ;
    check_host_may(*box.memory, (flags & CL_MAP_READ) != 0, flags > CL_MAP_READ);
    const auto work = [=](const Stamp& stamp) {
        copy_rows(box, shown);
        writes ? box.note_written(stamp) : box.note_read(stamp);
    };
    command.enqueue(type, name, work, blocking);

    // The memory holds this function, so the function must not hold the memory.
    box.memory->mappings.emplace(shown.first, [=, &memory = *box.memory, first = box.first,
                                               pitches = box.pitches](const Stamp& stamp) {
        if (writes) {
            const Box part{memory.shared(), first, shown.size, pitches};
            copy_rows(shown, part);
            part.note_written(stamp);
        }
    });
    return shown.first;
}

void* map_buffer(Command& command, Memory& buffer, cl_bool blocking, cl_map_flags flags,
                 size_t offset, size_t size) {
    require(size > 0, CL_INVALID_VALUE);
    const Box box = span_of(buffer, offset, size);
    return map(command, CL_COMMAND_MAP_BUFFER, "clEnqueueMapBuffer", box,
               host_box(box.first, {}, box.size), flags, blocking);
}

void* map_image(Command& command, Memory& image, cl_bool blocking, cl_map_flags flags,
                const size_t* origin, const size_t* region, size_t* row, size_t* slice) {
    const Box box = image_box(image, origin, region);
    require(row != nullptr && (slice != nullptr || !image.has_slices()), CL_INVALID_VALUE);
    const size_t at = box.first - (image.storage->bytes + image.start);
    const Triple start{at % box.pitches.row, at % box.pitches.slice / box.pitches.row,
                       at / box.pitches.slice};
    const Box shown = image.host == nullptr
                          ? host_box(box.first, {}, box.size, box.pitches)
                          : host_box(image.host, start, box.size, image.layout().host_pitches);
    *row = shown.pitches.row;
    tell(slice, image.has_slices() ? shown.pitches.slice : 0);
    return map(command, CL_COMMAND_MAP_IMAGE, "clEnqueueMapImage", box, shown, flags, blocking);
}

void unmap(Command& command, Memory& memory, void* pointer) {
    command.check_context(memory.context);
    const auto found = memory.mappings.find(pointer);
    require(found != memory.mappings.end(), CL_INVALID_VALUE);
    const auto work = [held = memory.shared(), end = found->second](const Stamp& at) { end(at); };
    memory.mappings.erase(found);
    command.enqueue(CL_COMMAND_UNMAP_MEM_OBJECT, "clEnqueueUnmapMemObject", work);
}

}  // namespace

void add_transfer_calls(cl_icd_dispatch& table) {
    table.clEnqueueReadBuffer = Enqueue<read_buffer>::call;
    table.clEnqueueWriteBuffer = Enqueue<write_buffer>::call;
    table.clEnqueueCopyBuffer = Enqueue<copy_buffer>::call;
    table.clEnqueueReadBufferRect = Enqueue<read_rect>::call;
    table.clEnqueueWriteBufferRect = Enqueue<write_rect>::call;
    table.clEnqueueCopyBufferRect = Enqueue<copy_rect>::call;
    table.clEnqueueReadImage = Enqueue<read_image>::call;
    table.clEnqueueWriteImage = Enqueue<write_image>::call;
    table.clEnqueueCopyImage = Enqueue<copy_image>::call;
    table.clEnqueueCopyImageToBuffer = Enqueue<copy_image_to_buffer>::call;
    table.clEnqueueCopyBufferToImage = Enqueue<copy_buffer_to_image>::call;
    table.clEnqueueFillBuffer = Enqueue<fill_buffer>::call;
    table.clEnqueueFillImage = Enqueue<fill_image>::call;
    table.clEnqueueMapBuffer = Enqueue<map_buffer>::map;
    table.clEnqueueMapImage = Enqueue<map_image>::map;
    table.clEnqueueUnmapMemObject = Enqueue<unmap>::call;
}

}  // namespace driver
