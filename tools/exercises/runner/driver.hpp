// The runner defines some OpenCL functions itself, so that a host answer's calls come to it.
#pragma once

#include "runner/spy.hpp"
#include "shared/support.hpp"

namespace exercises {

/// Calls the real function `name`. What the driver calls in its turn is not the answer's doing.
template <class Function, class... Arguments>
auto call_driver(Function* /*ours*/, const char* name, Arguments... arguments) {
    if (const auto spy = Spy::current()) {
        spy->before_call();
    }
    const Spy::Unwatched unwatched;
    return reinterpret_cast<Function*>(hidden_symbol(name))(arguments...);
}

}  // namespace exercises
