// What the cases that race OpenBLAS share.
#pragma once

#include <set>
#include <sstream>
#include <string>

#include <cblas.h>
#include <fmt/format.h>
#include <steps/system.hpp>

#include "trial.hpp"

namespace bench {

/// The version, and whatever would make a race against it unfair. Warns of the worst case.
inline std::string describe_openblas(const cl::Device& device) {
    const std::string core = openblas_get_corename();
    std::string version;
    std::istringstream{openblas_get_config()} >> version >> version;  // "OpenBLAS 0.3.21 ..."
    std::string text =
        fmt::format("{}, {} kernels, {} threads", version, core, openblas_get_num_threads());
    for (const char* variable : {"OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"}) {
        if (!steps::environment_variable(variable).empty()) {
            text += fmt::format(", overridden by {}", variable);
        }
    }
    // On a CPU newer than itself, OpenBLAS can fall back to kernels that use only SSE.
    const std::set<std::string> fallbacks{"Prescott", "Core2", "Nehalem", "Opteron", "Barcelona"};
    if (fallbacks.contains(core) && device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>() > 4) {
        text += ", NOT its best for this CPU";
        fmt::print(stderr,
                   "warning: OpenBLAS is using its slow {} kernels on this CPU. For a fair race, "
                   "set OPENBLAS_CORETYPE to Haswell (AVX2) or SkylakeX (AVX-512).\n",
                   core);
    }
    return text;
}

/// Gives OpenBLAS a thread for each core and notes its version. False if the device is no CPU.
inline bool start_openblas(Trial& trial) {
    if (!trial.use_cpu("OpenBLAS")) {
        return false;
    }
    openblas_set_num_threads(static_cast<int>(trial.cores()));
    trial.note_version("OpenBLAS", describe_openblas(trial.lab.device));
    return true;
}

}  // namespace bench
