// What the cases with a CUB peer share. CUB is a library of templates, so nvcc compiles each use.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "cuda.hpp"

#ifdef __CUDACC__
#include <cub/version.cuh>
#endif

namespace bench {

/// One call of CUB's, with its scratch memory already taken.
struct CubPeer {
    std::string version;
    std::function<void()> run;
};

#ifdef __CUDACC__

/// `call(scratch, bytes)` is a CUB function. Given no scratch, it only reports how much it needs.
template <class Call>
CubPeer make_cub_peer(const char* name, Call call) {
    std::size_t bytes = 0;
    cuda::check(call(nullptr, bytes), name);
    const cuda::Buffer scratch{bytes};
    return {std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + "." +
                std::to_string(CUB_SUBMINOR_VERSION),
            [=]() mutable { cuda::check(call(scratch.data(), bytes), name); }};
}

#endif

}  // namespace bench
