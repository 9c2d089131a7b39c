#include "inspect/plugin/shadow.hpp"

#include <algorithm>
#include <span>

#include "inspect/plugin/group.hpp"

namespace inspect {
namespace {

std::size_t array_of(std::size_t address) {
    return address >> offset_bits;
}

std::size_t offset_of(Bytes bytes) {
    return bytes.address & ((std::size_t{1} << offset_bits) - 1);
}

bool fits(Bytes bytes, std::size_t size) {
    return bytes.count > 0 && offset_of(bytes) + bytes.count <= size;
}

/// The stamps of `bytes`; none if they are out of bounds.
auto stamps_of(auto& arrays, Bytes bytes) {
    const std::span all{arrays[array_of(bytes.address)]};
    return fits(bytes, all.size()) ? all.subspan(offset_of(bytes), bytes.count) : all.first(0);
}

}  // namespace

void GlobalShadow::allocate(Bytes bytes) {
    arrays_[array_of(bytes.address)] = std::vector<std::atomic<Stamp>>(bytes.count);
}

void GlobalShadow::release(std::size_t address) {
    allocate({.address = address});
}

void GlobalShadow::begin_launch(Count items) {
    first_item_ = next_launch_;
    next_launch_ += static_cast<Stamp>(items);
}

void GlobalShadow::set(Bytes bytes) {
    for (std::atomic<Stamp>& stamp : stamps_of(arrays_, bytes)) {
        stamp.store(1, std::memory_order_relaxed);
    }
}

std::optional<Count> GlobalShadow::store(Bytes bytes, Count item) {
    const auto mine = static_cast<Stamp>(first_item_ + item);
    std::optional<Count> other;
    for (std::atomic<Stamp>& stamp : stamps_of(arrays_, bytes)) {
        const Stamp before = stamp.exchange(mine, std::memory_order_relaxed);
        if (before >= first_item_ && before != mine) {
            other = before - first_item_;
        }
    }
    return other;
}

bool GlobalShadow::is_unset(Bytes bytes) const {
    const auto stamps = stamps_of(arrays_, bytes);
    return !stamps.empty() &&
           std::all_of(stamps.begin(), stamps.end(), [](const auto& stamp) { return stamp == 0; });
}

void GroupShadow::allocate(Bytes bytes) {
    arrays_[{bytes.memory, array_of(bytes.address)}] =
        llvm::BitVector{static_cast<unsigned>(bytes.count)};
}

void GroupShadow::set(Bytes bytes) {
    const auto array = arrays_.find({bytes.memory, array_of(bytes.address)});
    if (array != arrays_.end() && fits(bytes, array->second.size())) {
        const auto first = static_cast<unsigned>(offset_of(bytes));
        array->second.set(first, first + static_cast<unsigned>(bytes.count));
    }
}

bool GroupShadow::is_unset(Bytes bytes) const {
    const auto array = arrays_.find({bytes.memory, array_of(bytes.address)});
    const auto first = static_cast<unsigned>(offset_of(bytes));
    return array != arrays_.end() && fits(bytes, array->second.size()) &&
           array->second.find_first_in(first, first + static_cast<unsigned>(bytes.count)) < 0;
}

}  // namespace inspect
