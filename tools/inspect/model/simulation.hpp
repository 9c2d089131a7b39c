// How to run a program on Oclgrind, with the plugin.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "inspect/model/recording.hpp"

namespace inspect {

struct Simulation {
    std::vector<std::string> command;           ///< The program and its arguments.
    std::vector<std::string> oclgrind_options;  ///< Any but --plugins and --build-options.
    Count warp = default_warp;
    bool keeps_samples = false;  ///< Keep requests for the viewer to step through.
    bool announces = false;      ///< Say on standard error when a launch is going to take long.
};

/// What this machine lacks for a simulation, as a sentence; empty if it lacks nothing.
std::string missing_for_simulation();

/// Throws steps::Unsupported if the plugin does not load, as after an upgrade of Oclgrind. Oclgrind
/// then runs the program without it, so ask when nothing was recorded.
void require_loadable_plugin();

/// The command line that runs `simulation` and records into `folder`, which must exist.
std::vector<std::string> simulation_command(const Simulation& simulation,
                                            const std::filesystem::path& folder);

}  // namespace inspect
