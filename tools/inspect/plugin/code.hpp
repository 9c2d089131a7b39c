// What can be known about a kernel before it runs: its loops, its accesses and its arithmetic.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include <llvm/ADT/DenseMap.h>

#include "inspect/model/profile.hpp"

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
}  // namespace llvm

namespace inspect {

/// Numbers the blocks and operations of one kernel, all in one series.
using Id = std::uint32_t;

/// An instruction that may make a request or a call.
struct Operation {
    enum class Kind { access, call, barrier, branch, unmodelled };

    Id id = 0;
    Kind kind = Kind::access;
    Place place;
    bool reads_constant = false;  ///< Oclgrind keeps constant memory in global memory.
    bool needs_value = false;     ///< What it reads must have been set.
    Count used_offset = 0;        ///< In `v[i].y`, a GPU loads only the component.
    Count used_bytes = 0;         ///< 0 if all are used.
};

/// A run of instructions with no branch but at its end.
struct Block {
    Id id = 0;
    std::vector<Id> loops;  ///< The first blocks of the loops around it, from the outside in.
    const Operation* branch = nullptr;  ///< If it ends in a choice.
    std::vector<const Block*> ways;
    Count steps = 0;
    Count float_operations = 0;
    Count integer_operations = 0;

    bool starts_turn() const { return !loops.empty() && loops.back() == id; }
};

/// A kernel, and the functions that it calls.
class Code {
public:
    explicit Code(const llvm::Function& kernel);

    const Place& place() const { return place_; }
    const Block& block(const llvm::BasicBlock* block) const { return *blocks_.lookup(block); }

    /// Null for an instruction that makes no request and no call.
    const Operation* operation(const llvm::Instruction* instruction) const {
        return operations_.lookup(instruction);
    }

    /// The instruction that an operation stands for.
    const llvm::Instruction* instruction(Id operation) const {
        return instructions_.lookup(operation);
    }

private:
    void add_function(const llvm::Function& function);
    void add_instruction(const llvm::Instruction& instruction, Block& block);

    Place place_;
    Id next_id_ = 0;
    std::deque<Block> block_store_;
    std::deque<Operation> operation_store_;
    llvm::DenseMap<const llvm::BasicBlock*, Block*> blocks_;
    llvm::DenseMap<const llvm::Instruction*, const Operation*> operations_;
    llvm::DenseMap<Id, const llvm::Instruction*> instructions_;
};

}  // namespace inspect
