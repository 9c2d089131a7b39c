// A pass for Oclgrind's compiler. Optimised code moves, merges and drops the accesses and branches
// that the reader wrote, and unoptimised code is many times slower to simulate. So the inspector
// asks for unoptimised code, and this does only what leaves every access where it was written.
#include <algorithm>
#include <vector>

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/LoopPassManager.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "inspect/plugin/loops.hpp"

namespace inspect {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// True if some path from the function's start loads the variable before it stores it.
bool may_be_read_unset(const llvm::AllocaInst& variable) {
    std::vector<const llvm::BasicBlock*> open{variable.getParent()};
    llvm::SmallPtrSet<const llvm::BasicBlock*, 32> seen;
    while (!open.empty()) {
        const llvm::BasicBlock* block = open.back();
        open.pop_back();
        const auto first_use = std::find_if(block->begin(), block->end(), [&](const auto& step) {
            return llvm::getLoadStorePointerOperand(&step) == &variable;
        });
        if (first_use == block->end()) {
            std::copy_if(llvm::succ_begin(block), llvm::succ_end(block), std::back_inserter(open),
                         [&](const llvm::BasicBlock* next) { return seen.insert(next).second; });
        } else if (isa<llvm::LoadInst>(*first_use)) {
            return true;
        }
    }
    return false;
}

/// A variable that may be read unset stays in memory, where the plugin can see that happen.
void keep_variables_in_registers(llvm::Function& function) {
    std::vector<llvm::AllocaInst*> variables;
    for (llvm::Instruction& instruction : function.getEntryBlock()) {
        auto* variable = dyn_cast<llvm::AllocaInst>(&instruction);
        if (variable && llvm::isAllocaPromotable(variable) && !may_be_read_unset(*variable)) {
            variables.push_back(variable);
        }
    }
    llvm::DominatorTree dominators{function};
    llvm::PromoteMemToReg(variables, dominators);
}

/// No pass merges or drops an access that is volatile. Private vectors need that too, or setting
/// their components one by one would look like reading an unset value.
void protect_accesses(llvm::Function& function) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (auto* load = dyn_cast<llvm::LoadInst>(&instruction)) {
            if (load->getPointerAddressSpace() != 0 || load->getType()->isVectorTy()) {
                load->setVolatile(true);
            }
        } else if (auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
            if (store->getPointerAddressSpace() != 0 ||
                store->getValueOperand()->getType()->isVectorTy()) {
                store->setVolatile(true);
            }
        }
    }
}

/// Oclgrind splits the store of a vector that was put together from parts into one store for
/// each part. That is right only for `v[i].x = ...`, so hide the others' parts behind a copy.
void keep_vector_stores_whole(llvm::Function& function) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        auto* store = dyn_cast<llvm::StoreInst>(&instruction);
        auto* value = store ? dyn_cast<llvm::Instruction>(store->getValueOperand()) : nullptr;
        if (value == nullptr || !isa<llvm::InsertElementInst, llvm::ShuffleVectorInst>(value)) {
            continue;
        }
        const auto* old = dyn_cast<llvm::LoadInst>(value->getOperand(0));
        if (old == nullptr || old->getPointerOperand() != store->getPointerOperand()) {
            store->setOperand(0, llvm::IRBuilder<>{store}.CreateFreeze(value));
        }
    }
}

/// Unrolling leaves chains of blocks, and choices that always go one way. The code before a `break`
/// is kept apart from the code after its loop.
void join_blocks(llvm::Function& function) {
    for (llvm::BasicBlock& block : function) {
        llvm::ConstantFoldTerminator(&block);
    }
    llvm::EliminateUnreachableBlocks(function);

    const llvm::DominatorTree dominators{function};
    const llvm::LoopInfo loops{dominators};
    const auto all_loops = loops.getLoopsInPreorder();
    std::vector<llvm::BasicBlock*> joinable;
    for (llvm::BasicBlock& block : function) {
        const llvm::BasicBlock* before = block.getSinglePredecessor();
        if (before != nullptr &&
            std::none_of(all_loops.begin(), all_loops.end(), [&](const llvm::Loop* loop) {
                return !loop->contains(before) && is_written_inside(*before, *loop);
            })) {
            joinable.push_back(&block);
        }
    }
    for (llvm::BasicBlock* block : joinable) {
        llvm::MergeBlockIntoPredecessor(block);
    }
}

struct Prepare : llvm::PassInfoMixin<Prepare> {
    static llvm::PreservedAnalyses run(llvm::Function& function,
                                       llvm::FunctionAnalysisManager& analyses) {
        function.removeFnAttr(llvm::Attribute::OptimizeNone);
        keep_variables_in_registers(function);
        protect_accesses(function);
        analyses.invalidate(function, llvm::PreservedAnalyses::none());

        llvm::FunctionPassManager passes;
        const bool only_with_pragma = true;
        passes.addPass(
            llvm::createFunctionToLoopPassAdaptor(llvm::LoopFullUnrollPass{2, only_with_pragma}));
        passes.addPass(llvm::EarlyCSEPass{});
        passes.run(function, analyses);

        join_blocks(function);
        analyses.invalidate(function, llvm::PreservedAnalyses::none());
        llvm::EarlyCSEPass{}.run(function, analyses);

        keep_vector_stores_whole(function);
        return llvm::PreservedAnalyses::none();
    }

    // NOLINTNEXTLINE(readability-identifier-naming): LLVM's name. It runs without optimisation too.
    static bool isRequired() { return true; }
};

}  // namespace
}  // namespace inspect

// NOLINTNEXTLINE(readability-identifier-naming): Clang looks this name up.
extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "inspect", "1", [](llvm::PassBuilder& builder) {
                builder.registerPipelineStartEPCallback([](llvm::ModulePassManager& passes, auto) {
                    passes.addPass(llvm::createModuleToFunctionPassAdaptor(inspect::Prepare{}));
                });
            }};
}
