// What the tests of chapters 9, 10 and 11 share.
#pragma once

#include <cstddef>
#include <set>
#include <string>

#include <steps/device.hpp>
#include <steps/lab.hpp>

#include "support/contract.hpp"

namespace steps::test {

/// Runs the chapter with every `from` in one of its kernel files changed to `to`.
inline Run run_edited(const std::string& file, const char* from, const char* to,
                      const Words& arguments) {
    const std::string name = chapter_under_test().name;
    const KernelCopy kernels;
    kernels.replace(name + "/" + file, from, to);
    return run_program(name, join(arguments, {"--kernel-dir", kernels.text()}));
}

/// A lab whose kernels are in `kernels`.
inline Lab lab_with(const KernelCopy& kernels) {
    return Lab{choose_device(), kernels.path()};
}

/// 1, 2, 3, a large prime, and each of `group`, `tile` and two tiles, plus or minus one.
inline std::set<std::size_t> awkward_sizes(std::size_t group, std::size_t tile) {
    std::set<std::size_t> sizes{1, 2, 3, 1'000'003};
    for (const std::size_t edge : {group, tile, 2 * tile}) {
        sizes.insert({edge - 1, edge, edge + 1});
    }
    sizes.erase(0);
    return sizes;
}

}  // namespace steps::test
