#include "inspect/plugin/memory_watch.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include <oclgrind/Memory.h>

namespace inspect {
namespace {

/// Global memory is locked in pieces of this size, so that threads seldom wait for each other.
constexpr std::size_t piece_bytes = 128;

struct alignas(64) Lock {
    std::mutex mutex;
};

std::array<Lock, 251> locks;

std::size_t offset_of(Bytes bytes) {
    return bytes.memory->extractOffset(bytes.address);
}

auto key_of(Bytes bytes) {
    return std::pair{bytes.memory, bytes.memory->extractBuffer(bytes.address)};
}

}  // namespace

bool Bytes::is_in(unsigned space) const {
    return memory->getAddressSpace() == space;
}

Shadow* MemoryWatch::find(Bytes bytes) const {
    const auto entry = arrays_.find(key_of(bytes));
    return entry == arrays_.end() ? nullptr : entry->second.get();
}

void MemoryWatch::allocate(Bytes bytes) {
    arrays_[key_of(bytes)] =
        std::make_unique<Shadow>(bytes.count, !bytes.is_in(oclgrind::AddrSpacePrivate));
}

void MemoryWatch::release(Bytes bytes) {
    arrays_.erase(key_of(bytes));
}

void MemoryWatch::set(Bytes bytes) {
    if (Shadow* shadow = find(bytes)) {
        shadow->set(offset_of(bytes), bytes.count);
    }
}

Verdict MemoryWatch::access(Use use, Bytes bytes, const std::uint8_t* data, const Actor& actor) {
    Shadow* shadow = find(bytes);
    Verdict verdict{.is_unset = shadow != nullptr && use != Use::store};
    const unsigned space = bytes.memory->getAddressSpace();
    for (std::size_t done = 0; shadow != nullptr && done < bytes.count;) {
        const std::size_t at = offset_of(bytes) + done;
        const std::size_t count = std::min(bytes.count - done, piece_bytes - at % piece_bytes);
        std::unique_lock lock{locks[at / piece_bytes % locks.size()].mutex, std::defer_lock};
        if (space == oclgrind::AddrSpaceGlobal) {
            lock.lock();
        }
        verdict.is_unset = verdict.is_unset && shadow->is_unset(at, count);
        if (use != Use::load) {
            shadow->set(at, count);
        }
        if (space != oclgrind::AddrSpacePrivate) {
            shadow->access(use, at, count, data == nullptr ? nullptr : data + done, actor, verdict);
        }
        done += count;
    }
    return verdict;
}

}  // namespace inspect
