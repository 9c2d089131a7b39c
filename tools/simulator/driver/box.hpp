// A box of bytes in a buffer, an image or the host's memory. Every transfer is made of these.
#pragma once

#include "simulator/driver/memory.hpp"

namespace driver {

struct Box {
    std::shared_ptr<Memory> memory;  ///< Null for the host's.
    char* first = nullptr;
    Triple size{};  ///< In bytes, rows and slices.
    Pitches pitches;

    /// Calls `visit` with each row's number and its slice's.
    void each_row(const std::function<void(std::size_t, std::size_t)>& visit) const;
    char* row(std::size_t y, std::size_t z) const {
        return first + y * pitches.row + z * pitches.slice;
    }

    /// Its bytes in the storage.
    Ranges ranges() const;

    void note_read(const Stamp& command) const;
    void note_written(const Stamp& command) const;
};

/// All of these fail unless the box lies within its memory. A pitch of 0 means no padding.
Box buffer_box(Memory& buffer, const Triple& origin, const Triple& size, Pitches pitches = {});
Box host_box(const void* host, const Triple& origin, const Triple& size, Pitches pitches = {});
Box image_box(Memory& image, const std::size_t* origin, const std::size_t* region);

/// The pitches in the host's memory that a call on an image means.
Pitches image_pitches(const Memory& image, std::size_t row, std::size_t slice);

Triple triple(const std::size_t* numbers);

/// Fails if it is empty.
Triple extent(const std::size_t* region);

void copy_rows(const Box& from, const Box& to);

}  // namespace driver
