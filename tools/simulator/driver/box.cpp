#include "simulator/driver/box.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace driver {
namespace {

/// The offset of a byte. As a double it cannot overflow, and it is exact wherever it is in range.
double offset_of(const Triple& at, Pitches pitches) {
    const auto real = [](std::size_t number) { return static_cast<double>(number); };
    return real(at[0]) + real(at[1]) * real(pitches.row) + real(at[2]) * real(pitches.slice);
}

Box box_in(char* bytes, double room, const Triple& origin, const Triple& size, Pitches pitches) {
    pitches.row = pitches.row == 0 ? std::max<std::size_t>(size[0], 1) : pitches.row;
    pitches.slice = pitches.slice == 0 ? size[1] * pitches.row : pitches.slice;
    const double start = offset_of(origin, pitches);
    require(pitches.row >= size[0] && pitches.slice / pitches.row >= size[1] &&
                start + offset_of({size[0], size[1] - 1, size[2] - 1}, pitches) <= room,
            CL_INVALID_VALUE);
    return {nullptr, bytes + static_cast<std::size_t>(start), size, pitches};
}

Box memory_box(Memory& memory, const Triple& origin, const Triple& size, Pitches pitches) {
    Box box = box_in(memory.storage->bytes + memory.start, static_cast<double>(memory.size), origin,
                     size, pitches);
    box.memory = memory.shared();
    return box;
}

}  // namespace

void Box::each_row(const std::function<void(std::size_t, std::size_t)>& visit) const {
    for (std::size_t z = 0; z < size[2]; ++z) {
        for (std::size_t y = 0; y < size[1]; ++y) {
            visit(y, z);
        }
    }
}

Ranges Box::ranges() const {
    Ranges result;
    each_row([&](std::size_t y, std::size_t z) {
        const std::size_t start = row(y, z) - memory->storage->bytes;
        result.append(start, start + size[0]);
    });
    return result;
}

void Box::note_read(const Stamp& command) const {
    if (memory) {
        memory->storage->note(command, {.read = ranges()});
    }
}

void Box::note_written(const Stamp& command) const {
    if (memory) {
        const Ranges written = ranges();
        memory->storage->set |= written;
        memory->storage->note(command, {.written = written});
    }
}

Box buffer_box(Memory& buffer, const Triple& origin, const Triple& size, Pitches pitches) {
    require(!buffer.image, CL_INVALID_MEM_OBJECT);
    return memory_box(buffer, origin, size, pitches);
}

Box host_box(const void* host, const Triple& origin, const Triple& size, Pitches pitches) {
    constexpr double any_address = 0x1p52;
    require(host != nullptr, CL_INVALID_VALUE);
    return box_in(static_cast<char*>(const_cast<void*>(host)), any_address, origin, size, pitches);
}

Box image_box(Memory& image, const std::size_t* origin, const std::size_t* region) {
    const Image& layout = image.layout();
    Triple start = triple(origin);
    Triple size = extent(region);
    if (image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
        std::swap(start[1], start[2]);
        std::swap(size[1], size[2]);
    }
    for (std::size_t i = 0; i < size.size(); ++i) {
        require(size[i] <= layout.size[i] && start[i] <= layout.size[i] - size[i],
                CL_INVALID_VALUE);
    }
    start[0] *= layout.pixel_bytes;
    size[0] *= layout.pixel_bytes;
    return memory_box(image, start, size, layout.pitches());
}

Pitches image_pitches(const Memory& image, std::size_t row, std::size_t slice) {
    return {row, image.has_slices() ? slice : 0};
}

Triple triple(const std::size_t* numbers) {
    require(numbers != nullptr, CL_INVALID_VALUE);
    return {numbers[0], numbers[1], numbers[2]};
}

Triple extent(const std::size_t* region) {
    const Triple size = triple(region);
    require(size[0] > 0 && size[1] > 0 && size[2] > 0, CL_INVALID_VALUE);
    return size;
}

void copy_rows(const Box& from, const Box& to) {
    from.each_row([&](std::size_t y, std::size_t z) {
        // With CL_MEM_USE_HOST_PTR the two may be the same bytes, and those may be constant.
        if (to.row(y, z) != from.row(y, z)) {
            std::memmove(to.row(y, z), from.row(y, z), from.size[0]);
        }
    });
}

}  // namespace driver
