#include "inspect/plugin/instructions.hpp"

#include <algorithm>

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <oclgrind/common.h>

namespace inspect {
namespace {

using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

const llvm::Function* called(const Instruction& instruction) {
    const auto* call = dyn_cast<llvm::CallInst>(&instruction);
    return call == nullptr
               ? nullptr
               : dyn_cast<llvm::Function>(call->getCalledOperand()->stripPointerCasts());
}

/// "vload4" for a call of _Z6vload4mPU3AS1Kf; empty for anything but the call of a built-in.
std::string builtin_name(const Instruction& instruction) {
    const llvm::Function* function = called(instruction);
    if (function == nullptr || !function->isDeclaration()) {
        return "";
    }
    llvm::StringRef name = function->getName();
    std::size_t length = name.size();
    if (name.consume_front("_Z")) {
        name.consumeInteger(10, length);
    }
    return name.substr(0, length).str();
}

bool holds_any(const std::string& name, std::initializer_list<const char*> parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](const char* part) { return name.find(part) != std::string::npos; });
}

bool points_into(const Instruction& instruction, unsigned space) {
    return std::any_of(instruction.op_begin(), instruction.op_end(), [&](const llvm::Use& use) {
        return use->getType()->isPointerTy() && use->getType()->getPointerAddressSpace() == space &&
               !isa<llvm::Function>(use);
    });
}

/// False for a variable of the work-item's own, which a GPU keeps in a register.
bool leaves_registers(const Instruction& instruction) {
    if (const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction)) {
        return pointer->getType()->getPointerAddressSpace() != oclgrind::AddrSpacePrivate;
    }
    return isa<llvm::CallInst>(instruction) &&
           (points_into(instruction, oclgrind::AddrSpaceGlobal) ||
            points_into(instruction, oclgrind::AddrSpaceLocal) ||
            points_into(instruction, oclgrind::AddrSpaceConstant));
}

bool is_choice(const Instruction& instruction) {
    return instruction.isTerminator() && instruction.getNumSuccessors() > 1;
}

Count components(const llvm::Type* type) {
    const auto* vector = dyn_cast<llvm::FixedVectorType>(type);
    return vector == nullptr ? 1 : vector->getNumElements();
}

Work arithmetic(const Instruction& instruction, Count each) {
    const llvm::Type* type = instruction.getOperand(0)->getType();
    const Count steps = std::max(components(type), components(instruction.getType()));
    return type->isFPOrFPVectorTy() ? Work{steps, steps * each, 0} : Work{steps, 0, steps * each};
}

Work work_of_builtin(const Instruction& instruction, const std::string& name) {
    if (holds_any(name, {"fmuladd", "mad"}) || name == "fma" || name == "dot") {
        return arithmetic(instruction, 2);
    }
    if (leaves_registers(instruction) || holds_any(name, {"barrier", "select"})) {
        return {1};
    }
    const bool only_moves_data =
        holds_any(name, {"llvm.", "get_", "convert_", "shuffle", "vload", "vstore", "fence"});
    return only_moves_data || instruction.getType()->isVoidTy() ? Work{}
                                                                : arithmetic(instruction, 1);
}

Place place_of(const Instruction& instruction) {
    const llvm::DILocation* location = instruction.getDebugLoc();
    return location == nullptr
               ? Place{}
               : Place{file_of(*location->getScope()), location->getLine(), location->getColumn()};
}

/// To set some components of a vector, the compiler loads all of them, and stores all back.
bool is_stored_back(const llvm::LoadInst& load) {
    const llvm::User* change = load.hasOneUse() ? load.user_back() : nullptr;
    if (!llvm::isa_and_nonnull<llvm::InsertElementInst, llvm::ShuffleVectorInst>(change)) {
        return load.use_empty();
    }
    return std::any_of(change->user_begin(), change->user_end(), [&](const llvm::User* user) {
        return llvm::getLoadStorePointerOperand(user) == load.getPointerOperand();
    });
}

void describe_load(const llvm::LoadInst& load, Operation& operation) {
    operation.needs_value = !is_stored_back(load);
    const auto* pick =
        load.hasOneUse() ? dyn_cast<llvm::ExtractElementInst>(load.user_back()) : nullptr;
    if (const auto* index = pick ? dyn_cast<llvm::ConstantInt>(pick->getIndexOperand()) : nullptr) {
        operation.used_bytes = load.getType()->getScalarSizeInBits() / 8;
        operation.used_offset = index->getZExtValue() * operation.used_bytes;
    }
}

}  // namespace

Work work_of(const Instruction& instruction) {
    if (instruction.isBinaryOp() || instruction.isUnaryOp()) {
        return arithmetic(instruction, 1);
    }
    if (isa<llvm::CmpInst, llvm::SelectInst>(instruction)) {
        return {components(instruction.getType())};
    }
    if (const std::string name = builtin_name(instruction); !name.empty()) {
        return work_of_builtin(instruction, name);
    }
    const bool accesses = callee_of(instruction) == nullptr && leaves_registers(instruction);
    return accesses || is_choice(instruction) ? Work{1} : Work{};
}

std::optional<Operation> operation_of(const Instruction& instruction) {
    using Kind = Operation::Kind;
    if (!is_choice(instruction) &&
        !isa<llvm::LoadInst, llvm::StoreInst, llvm::CallInst>(instruction)) {
        return std::nullopt;
    }
    const std::string name = builtin_name(instruction);
    Operation operation{.place = place_of(instruction)};
    if (is_choice(instruction)) {
        operation.kind = Kind::branch;
    } else if (callee_of(instruction) != nullptr) {
        operation.kind = Kind::call;
    } else if (holds_any(name, {"barrier", "wait_group_events"})) {
        operation.kind = Kind::barrier;
    } else if (holds_any(name, {"image", "printf"})) {
        operation.kind = Kind::unmodelled;
    }
    operation.reads_constant = points_into(instruction, oclgrind::AddrSpaceConstant);
    operation.needs_value = holds_any(name, {"vload", "atom"}) && !holds_any(name, {"_xchg"});
    if (const auto* load = dyn_cast<llvm::LoadInst>(&instruction)) {
        describe_load(*load, operation);
    }
    return operation;
}

const llvm::Function* callee_of(const Instruction& instruction) {
    const llvm::Function* function = called(instruction);
    return function == nullptr || function->isDeclaration() ? nullptr : function;
}

std::string file_of(const llvm::DIScope& scope) {
    const std::string name = scope.getFilename().str();
    return name == "input.cl" ? "" : name;  // What Oclgrind calls the text that it was given.
}

}  // namespace inspect
