// Starting cuBLAS, in true fp32.
#pragma once

#include <memory>

#include <cublas_v2.h>
#include <fmt/format.h>
#include <steps/error.hpp>

#include "trial.hpp"

namespace bench::cublas {

using Handle = std::shared_ptr<cublasContext>;

inline void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        throw steps::EnvironmentError{
            fmt::format("cuBLAS failed with status {}", static_cast<int>(status))};
    }
}

/// Also notes its version in `trial`.
inline Handle start(Trial& trial) {
    cublasHandle_t created = nullptr;
    check(cublasCreate(&created));
    Handle handle{created, cublasDestroy};
    // The default mode keeps every bit of a float; TF32 has to be asked for.
    check(cublasSetMathMode(created, CUBLAS_DEFAULT_MATH));
    int version = 0;
    check(cublasGetVersion(created, &version));
    trial.note_version("cuBLAS", fmt::format("{}.{}.{}, TF32 off", version / 10000,
                                             version / 100 % 100, version % 100));
    return handle;
}

}  // namespace bench::cublas
