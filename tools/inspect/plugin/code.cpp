#include "inspect/plugin/code.hpp"

#include <algorithm>

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>

#include "inspect/plugin/instructions.hpp"
#include "inspect/plugin/loops.hpp"

namespace inspect {
namespace {

/// The headers of the loops around `block`, from the outside in.
std::vector<const llvm::BasicBlock*> loops_around(const llvm::BasicBlock& block,
                                                  const llvm::DominatorTree& dominators,
                                                  const llvm::LoopInfo& loops) {
    std::vector<const llvm::BasicBlock*> headers;
    for (const auto* node = dominators.getNode(&block); node != nullptr; node = node->getIDom()) {
        const llvm::Loop* loop = loops.getLoopFor(node->getBlock());
        if (loop != nullptr && loop->getHeader() == node->getBlock() &&
            (loop->contains(&block) || is_written_inside(block, *loop))) {
            headers.push_back(node->getBlock());
        }
    }
    std::reverse(headers.begin(), headers.end());
    return headers;
}

}  // namespace

Code::Code(const llvm::Function& kernel) {
    if (const llvm::DISubprogram* scope = kernel.getSubprogram()) {
        place_ = {file_of(*scope), scope->getLine()};
    }
    add_function(kernel);
}

void Code::add_function(const llvm::Function& function) {
    if (blocks_.count(&function.getEntryBlock()) != 0) {
        return;
    }
    for (const llvm::BasicBlock& block : function) {
        blocks_[&block] = &block_store_.emplace_back(Block{next_id_++});
    }
    // The analysis changes nothing, though it asks for the right to.
    const llvm::DominatorTree dominators{const_cast<llvm::Function&>(function)};
    const llvm::LoopInfo loops{dominators};
    for (const llvm::BasicBlock& source : function) {
        Block& block = *blocks_.lookup(&source);
        for (const llvm::BasicBlock* header : loops_around(source, dominators, loops)) {
            block.loops.push_back(blocks_.lookup(header)->id);
        }
        for (const llvm::BasicBlock* next : llvm::successors(&source)) {
            block.ways.push_back(blocks_.lookup(next));
        }
        for (const llvm::Instruction& instruction : source) {
            add_instruction(instruction, block);
        }
    }
}

void Code::add_instruction(const llvm::Instruction& instruction, Block& block) {
    const Work work = work_of(instruction);
    block.steps += work.steps;
    block.float_operations += work.float_operations;
    block.integer_operations += work.integer_operations;

    if (const std::optional<Operation> found = operation_of(instruction)) {
        Operation& operation = operation_store_.emplace_back(*found);
        operation.id = next_id_++;
        operations_[&instruction] = &operation;
        instructions_[operation.id] = &instruction;
        if (operation.kind == Operation::Kind::branch) {
            block.branch = &operation;
        }
    }
    if (const llvm::Function* callee = callee_of(instruction)) {
        add_function(*callee);
    }
}

}  // namespace inspect
