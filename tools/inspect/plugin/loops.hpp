// Where a loop ends for the reader. The plugin and the compiler's pass must agree on that.
#pragma once

#include <utility>

#include <llvm/Analysis/LoopInfo.h>

namespace inspect {

inline bool comes_before(const llvm::DebugLoc& a, const llvm::DebugLoc& b) {
    return a && b && std::pair{a.getLine(), a.getCol()} < std::pair{b.getLine(), b.getCol()};
}

/// To LLVM, the code before a `break` or a `return` is outside its loop, as it never comes round
/// again. To the reader it is inside, and lanes that get there in different turns are apart.
inline bool is_written_inside(const llvm::BasicBlock& block, const llvm::Loop& loop) {
    const llvm::Loop::LocRange range = loop.getLocRange();
    const llvm::DebugLoc& end_of_block = block.getTerminator()->getDebugLoc();
    return comes_before(range.getStart(), end_of_block) &&
           comes_before(end_of_block, range.getEnd());
}

}  // namespace inspect
