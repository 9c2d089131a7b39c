#include "demo/mode.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "demo/require.hpp"

namespace demo {
namespace {

constexpr cl_uint amd_vendor_id = 0x1002;

/// How to get real device enqueue after all.
std::string find_cure([[maybe_unused]] bool forced, int chapter) {
#ifdef CL_VERSION_3_0
    return how_to_see(chapter) + (forced ? "" : "\nOn an NVIDIA GPU, add --force.");
#else
    return how_to_see(chapter);
#endif
}

}  // namespace

ModeOptions::ModeOptions(steps::CommandLine& command_line) {
    command_line.choice("--mode", mode_, {"auto", "device", "host"},
                        "Whether the host or the device launches the child kernels (default auto: "
                        "the device if it can)");
    command_line.flag(
        "--force", force_,
        "Try device enqueue even if the driver does not report it. NVIDIA's driver needs this");
}

bool ModeOptions::announce(const cl::Device& device, FindObstacle find_obstacle,
                           int chapter) const {
    if (mode_ == "host") {
        fmt::print("Mode: host. The host launches every kernel, as --mode host asks.\n");
        return false;
    }
    if (const std::optional<std::string> obstacle = find_obstacle(device, force_)) {
        const std::string cure = find_cure(force_, chapter);
        if (mode_ == "device") {
            throw steps::Unsupported{fmt::format("{}.\n{}", *obstacle, cure)};
        }
        fmt::print("Mode: host. The host launches every kernel: {}.\n{}\n", *obstacle, cure);
        return false;
    }
    fmt::print("Mode: device. Kernels really enqueue kernels{}.\n",
               steps::has_device_enqueue(device) ? "" : ", forced by --force");
    if (device.getInfo<CL_DEVICE_VENDOR_ID>() == amd_vendor_id) {
        fmt::print(
            "Some ROCm GPUs report device enqueue and then crash. If yours does, use --mode "
            "host.\n");
        steps::finish_output();  // The fault would end the process before this line was seen.
    }
    return true;
}

}  // namespace demo
