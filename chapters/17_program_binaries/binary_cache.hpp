// Keeping a driver's compiled programs in a folder, so that a later start need not compile.
#pragma once

#include "entry.hpp"
#include "fibonacci.hpp"

namespace program_binaries {

struct Cached {
    cl::Program program;         ///< Built, and ready for use.
    State found;                 ///< Unless this is `fresh`, the source was compiled.
    std::filesystem::path file;  ///< Its entry. Empty if there is none.
};

/// The program for `source`: from `folder` if that holds it, or else compiled and stored there.
/// A source that may read other files is always compiled, and never stored.
/// Makes the folder if need be. Any number of processes may share one.
/// Throws InputError or EnvironmentError if it cannot store, and what steps::build_program() does.
Cached build_cached(const steps::Lab& lab, const std::filesystem::path& folder,
                    const Source& source);

}  // namespace program_binaries
