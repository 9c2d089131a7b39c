// The folder through which the plugin hands its counts to the inspector or the checker.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "inspect/model/profile.hpp"

namespace inspect {

/// The environment variables through which a Simulation reaches the plugin.
namespace setting {
constexpr const char* folder = "STEPS_INSPECT_FOLDER";
constexpr const char* warp = "STEPS_INSPECT_WARP";
constexpr const char* samples = "STEPS_INSPECT_SAMPLES";
constexpr const char* announce = "STEPS_INSPECT_ANNOUNCE";
}  // namespace setting

constexpr Count default_warp = 32;
constexpr Count widest_warp = 64;

/// Adds `profile` to the folder. Returns false if it could not be written.
bool record(const std::filesystem::path& folder, Profile profile);

/// Removes and returns what has been recorded, with one profile for each kernel, in the order of
/// their first launches. A launch is there as soon as it has finished.
std::vector<Profile> take_profiles(const std::filesystem::path& folder);

/// Where Oclgrind's messages about one profile go; with an empty `id`, those about no kernel.
std::filesystem::path log_file(const std::filesystem::path& folder, const std::string& id);

}  // namespace inspect
