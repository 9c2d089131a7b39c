#include "runner/host_memory.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

namespace exercises {

void HostMemory::hold_back(std::size_t command, const Read& read) {
    clRetainEvent(read.event);
    held_.push_back({command, read});
}

void HostMemory::borrow(std::size_t command, const void* source, std::size_t bytes) {
    const auto* first = static_cast<const cl_uchar*>(source);
    borrowed_.push_back({command, source, {first, first + bytes}, __builtin_frame_address(0)});
}

void* HostMemory::map(std::size_t command, void* real, std::size_t bytes, bool writes, bool copy) {
    Mapping& mapping = mappings_.emplace_back();
    mapping.command = command;
    mapping.real = real;
    mapping.writes = writes;
    if (copy) {
        std::memcpy(mapping.copy.emplace(bytes).data(), real, bytes);
        mapping.copy->close();
    }
    catch_up();
    return mapping.pointer();
}

void* HostMemory::unmap(void* pointer) {
    const auto mapping = std::find_if(mappings_.begin(), mappings_.end(), [&](const Mapping& each) {
        return each.is_in_use() && each.pointer() == pointer;
    });
    if (mapping == mappings_.end()) {
        return pointer;
    }
    const bool ready = mapping->state == Mapping::State::ready;
    mapping->state = ready ? Mapping::State::ended : Mapping::State::ended_early;
    if (mapping->copy) {
        if (ready && mapping->writes) {
            std::memcpy(mapping->real, pointer, mapping->copy->size());
        }
        mapping->copy->close();
    }
    return mapping->real;
}

void HostMemory::catch_up() {
    const auto is_done = [&](const auto& each) { return order_.is_done(each.command); };
    for (const HeldRead& held : held_) {
        if (is_done(held)) {
            // Setting a callback counts as a wait, though the driver may not be done by then.
            clWaitForEvents(1, &held.read.event);
            clReleaseEvent(held.read.event);
            std::memcpy(held.read.target, held.read.staged, held.read.bytes);
        }
    }
    std::erase_if(held_, is_done);
    std::erase_if(borrowed_, is_done);
    for (Mapping& mapping : mappings_) {
        if (mapping.state == Mapping::State::enqueued && is_done(mapping)) {
            mapping.state = Mapping::State::ready;
            if (mapping.copy) {
                mapping.copy->open();
            }
        }
    }
}

std::string HostMemory::misuse() const {
    const std::less<> below;
    for (const Borrowed& write : borrowed_) {
        // The stack grows downwards. Below its end lie the functions that have returned.
        const bool gone = write.thread == std::this_thread::get_id() &&
                          below(write.stack, write.source) &&
                          below(write.source, __builtin_frame_address(0));
        if (gone || std::memcmp(write.source, write.data.data(), write.data.size()) != 0) {
            return "Missing wait: the source of a non-blocking write was gone or changed before "
                   "anything waited for the write.\nThe driver may copy it at any time until then. "
                   "Pass CL_TRUE, or keep the source as it is until after a wait.";
        }
    }
    for (const Mapping& mapping : mappings_) {
        const bool used = mapping.copy && mapping.copy->was_used_while_closed();
        if (used && mapping.state == Mapping::State::ended) {
            return "Used after the unmap: the pointer from a map was used after the buffer was "
                   "unmapped.\nOn a CPU the data may still be there by luck. Copy it first, and "
                   "unmap afterwards.";
        }
        if (used || mapping.state == Mapping::State::ended_early) {
            return "Missing wait: a non-blocking map was used before anything waited for it.\nPass "
                   "CL_TRUE.";
        }
    }
    return "";
}

bool HostMemory::has_mapping() const {
    return std::any_of(mappings_.begin(), mappings_.end(), std::mem_fn(&Mapping::is_in_use));
}

}  // namespace exercises
