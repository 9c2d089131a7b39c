#include "peers.hpp"

#if BENCH_WITH_NPP
#include <cstdlib>

#include <cuda_runtime_api.h>
#include <fmt/format.h>
#include <nppcore.h>
#include <nppi_filtering_functions.h>
#include <steps/error.hpp>

#include "cuda.hpp"
#endif

namespace bench::box3 {

#if BENCH_WITH_NPP

namespace {

/// NPP leaves it to the caller to describe the GPU.
NppStreamContext default_stream() {
    NppStreamContext stream{};
    cudaDeviceProp gpu{};
    cuda::check(cudaGetDevice(&stream.nCudaDeviceId), "cudaGetDevice");
    cuda::check(cudaGetDeviceProperties(&gpu, stream.nCudaDeviceId), "cudaGetDeviceProperties");
    stream.nMultiProcessorCount = gpu.multiProcessorCount;
    stream.nMaxThreadsPerMultiProcessor = gpu.maxThreadsPerMultiProcessor;
    stream.nMaxThreadsPerBlock = gpu.maxThreadsPerBlock;
    stream.nSharedMemPerBlock = gpu.sharedMemPerBlock;
    stream.nCudaDevAttrComputeCapabilityMajor = gpu.major;
    stream.nCudaDevAttrComputeCapabilityMinor = gpu.minor;
    return stream;
}

/// NPP does not promise to round as we do, so a pixel that is one level off counts as right.
steps::Check check_nearly(std::vector<cl_uchar> got, const Problem& problem) {
    const steps::Image& expected = problem.expected;
    for (std::size_t i = 0; i < got.size(); ++i) {
        if (std::abs(got[i] - expected.pixels[i]) <= 1) {
            got[i] = expected.pixels[i];
        }
    }
    return steps::compare(got, expected.pixels, expected.width);
}

}  // namespace

void add_npp(Trial& trial, const Problem& problem) {
    if (!trial.use_cuda("NPP")) {
        return;
    }
    const NppLibraryVersion* version = nppGetLibVersion();
    trial.note_version("NPP", fmt::format("{}.{}.{}, FilterBoxBorder and FilterLowPassBorder, "
                                          "verified to within one grey level",
                                          version->major, version->minor, version->build));

    const cuda::Buffer input{problem.picture.pixels};
    const cuda::Buffer output{input.bytes()};
    const auto add = [&](const std::string& name, const std::function<NppStatus()>& call) {
        const auto run = [call] {
            if (const NppStatus status = call(); status < NPP_SUCCESS) {
                throw steps::EnvironmentError{
                    fmt::format("NPP failed with status {}", static_cast<int>(status))};
            }
        };
        trial.add(
            {.name = name,
             .poison = [output] { output.poison(); },
             .run = run,
             .wait = cuda::wait,
             .check = [output,
                       &problem] { return check_nearly(output.download<cl_uchar>(), problem); }});
    };

    const NppiSize size{static_cast<int>(problem.picture.width),
                        static_cast<int>(problem.picture.height)};
    const int pitch = size.width;
    const NppStreamContext stream = default_stream();
    add("npp", [=] {
        return nppiFilterBoxBorder_8u_C1R_Ctx(input.data<Npp8u>(), pitch, size, {0, 0},
                                              output.data<Npp8u>(), pitch, size, {3, 3}, {1, 1},
                                              NPP_BORDER_REPLICATE, stream);
    });
    // The same filter by another name, with its size fixed when NPP was compiled.
    add("npp-lowpass", [=] {
        return nppiFilterLowPassBorder_8u_C1R_Ctx(
            input.data<Npp8u>(), pitch, size, {0, 0}, output.data<Npp8u>(), pitch, size,
            NPP_MASK_SIZE_3_X_3, NPP_BORDER_REPLICATE, stream);
    });
}

#else

void add_npp(Trial& trial, const Problem& /*problem*/) {
    trial.note_absent("NPP");
}

#endif

}  // namespace bench::box3
