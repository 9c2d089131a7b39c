// Which bytes have been stored, and by whom. Oclgrind's own search for unset values cannot serve:
// it crashes on vectors, raises false alarms on structs, and uses one thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>

#include "inspect/model/profile.hpp"

namespace oclgrind {
class Memory;
}

namespace inspect {

/// Some bytes of one array. They may lie out of bounds, which is for Oclgrind to report.
struct Bytes {
    const oclgrind::Memory* memory = nullptr;
    std::size_t address = 0;
    std::size_t count = 0;
};

/// For global memory. Several groups may use it at once.
class GlobalShadow {
public:
    void allocate(Bytes bytes);
    void release(std::size_t address);

    /// From now on, earlier stores belong to no work-item.
    void begin_launch(Count items);

    /// A store by no one work-item: the host's, an atomic, or a group's copy.
    void set(Bytes bytes);

    /// Returns another work-item of this launch that had stored one of the bytes, if there is one.
    std::optional<Count> store(Bytes bytes, Count item);

    /// True if not one of the bytes has been stored.
    bool is_unset(Bytes bytes) const;

private:
    /// 0 for an unset byte, 1 for one with no owner; then work-items, launch after launch.
    using Stamp = std::uint32_t;

    std::vector<std::vector<std::atomic<Stamp>>> arrays_{1 << 16};  ///< As many as Oclgrind allows.
    Stamp first_item_ = 2;
    Stamp next_launch_ = 2;
};

/// For the local and private memory of one group.
class GroupShadow {
public:
    /// Watches an array that holds nothing yet.
    void allocate(Bytes bytes);
    void set(Bytes bytes);

    /// True if the array is watched, and not one of the bytes has been stored.
    bool is_unset(Bytes bytes) const;

private:
    llvm::DenseMap<std::pair<const oclgrind::Memory*, std::size_t>, llvm::BitVector> arrays_;
};

}  // namespace inspect
