// What one instruction of LLVM means to the cost model.
#pragma once

#include <optional>

#include "inspect/plugin/code.hpp"

namespace llvm {
class DIScope;
}

namespace inspect {

/// The work of one lane.
struct Work {
    Count steps = 0;
    Count float_operations = 0;
    Count integer_operations = 0;
};

Work work_of(const llvm::Instruction& instruction);

/// All but the id; nothing if the instruction makes no request and no call.
std::optional<Operation> operation_of(const llvm::Instruction& instruction);

/// The function of the program that `instruction` calls; null if it calls none, or a built-in.
const llvm::Function* callee_of(const llvm::Instruction& instruction);

/// The file of `scope`, as Place::file holds it.
std::string file_of(const llvm::DIScope& scope);

}  // namespace inspect
