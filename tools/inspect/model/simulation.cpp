#include "inspect/model/simulation.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <steps/error.hpp>

#include "support/oclgrind_log.hpp"
#include "support/process.hpp"

namespace inspect {
namespace {

namespace fs = std::filesystem;

/// Where the build put the plugin, the compiler's pass and the stand-in for a driver.
#ifdef STEPS_INSPECT_PLUGIN
constexpr std::array modules{STEPS_INSPECT_PLUGIN, STEPS_INSPECT_PASS, STEPS_INSPECT_DRIVER};
#else
constexpr std::array modules{"", "", ""};
#endif

/// The lists that name a library are split at spaces and colons, which our own path may hold.
std::string link_into(const fs::path& folder, const fs::path& library) {
    const fs::path link = folder / library.filename();
    if (!fs::is_symlink(link)) {
        fs::create_symlink(library, link);
    }
    return link.string();
}

}  // namespace

std::string missing_for_simulation() {
    if (!tools::is_installed(tools::oclgrind_command())) {
        return "Oclgrind, the simulator, is not installed.";
    }
    if (!std::all_of(modules.begin(), modules.end(), [](auto path) { return fs::exists(path); })) {
        return "The inspector's plugin was not built: it needs the headers of Oclgrind and LLVM.";
    }
    return "";
}

void require_loadable_plugin() {
    try {
        tools::load_symbol(modules.front(), "initializePlugins");
    } catch (const std::runtime_error& error) {
        throw steps::Unsupported{
            fmt::format("the inspector's plugin does not load; build it again.\n{}", error.what())};
    }
}

std::vector<std::string> simulation_command(const Simulation& simulation, const fs::path& folder) {
    const auto& [plugin, pass, driver] = modules;
    std::vector<std::string> words;
    const auto add = [&](const std::vector<std::string>& more) {
        words.insert(words.end(), more.begin(), more.end());
    };
    add({"env", "-u", "STEPS_DEVICE"});  // The simulator is the only device.
    add({fmt::format("{}={}", setting::folder, folder.string()),
         fmt::format("{}={}", setting::warp, simulation.warp),
         fmt::format("{}={:d}", setting::samples, simulation.keeps_samples),
         fmt::format("{}={:d}", setting::announce, simulation.announces)});
    add({tools::oclgrind_command(), "--log", "/dev/null"});
    add({"--plugins", link_into(folder, plugin), "--build-options",
         fmt::format("-cl-opt-disable \"-fpass-plugin={}\"", link_into(folder, pass))});
    add(simulation.oclgrind_options);
#ifdef __linux__
    // Oclgrind puts its own library first, so a shell between it and the program puts ours before.
    // LD_PRELOAD is split at spaces, which `folder` may hold too, and the search path is not.
    add({"/bin/sh", "-c",
         R"(LD_LIBRARY_PATH="${0%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" )"
         R"(LD_PRELOAD="${0##*/}:$LD_PRELOAD" exec "$@")",
         link_into(folder, driver)});
#endif
    add(simulation.command);
    return words;
}

}  // namespace inspect
