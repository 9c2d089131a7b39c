// The shadows of all arrays of one context, found by Oclgrind's addresses.
#pragma once

#include <memory>

#include <llvm/ADT/DenseMap.h>

#include "inspect/plugin/shadow.hpp"

namespace oclgrind {
class Memory;
}

namespace inspect {

/// Some bytes of one array. They may lie out of bounds.
struct Bytes {
    const oclgrind::Memory* memory = nullptr;
    std::size_t address = 0;
    std::size_t count = 0;

    bool is_in(unsigned space) const;
};

/// What is wrong with one access, if anything.
struct Verdict : Encounter {
    bool is_unset = false;  ///< Not one of its bytes had been set.
};

/// Global memory has one of these, which all threads share. Each running group has another for
/// its local and private memory.
class MemoryWatch {
public:
    /// Watches an array that holds nothing yet.
    void allocate(Bytes bytes);
    void release(Bytes bytes);

    /// A store by the host, or by Oclgrind itself.
    void set(Bytes bytes);

    /// `data` is what a store writes.
    Verdict access(Use use, Bytes bytes, const std::uint8_t* data, const Actor& actor);

private:
    Shadow* find(Bytes bytes) const;

    llvm::DenseMap<std::pair<const oclgrind::Memory*, std::size_t>, std::unique_ptr<Shadow>>
        arrays_;
};

}  // namespace inspect
