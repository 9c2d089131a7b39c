#include "inspect/report/faults.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/error.hpp>

#include "inspect/model/recording.hpp"
#include "support/oclgrind_log.hpp"

namespace inspect {
namespace {

/// The log's reader gives no file. With `#line` or `#include`, take one that has an access there.
Place place_of(const Profile& profile, Count line) {
    const auto site = std::find_if(profile.sites.begin(), profile.sites.end(),
                                   [&](const Site& each) { return each.place.line == line; });
    return site == profile.sites.end() ? Place{profile.place.file, line} : site->place;
}

}  // namespace

std::string describe_faults(const std::vector<Kernel>& kernels,
                            const std::filesystem::path& folder) {
    std::string text = tools::explain_oclgrind_log(
        log_file(folder, ""), [](const tools::LoggedLine& /*line*/) { return ""; });
    for (const Kernel& kernel : kernels) {
        const auto quote = [&](const tools::LoggedLine& line) {
            return kernel.source.line_at(place_of(kernel.profile, line.number)).quoted();
        };
        try {
            const std::string faults = tools::explain_oclgrind_log(
                log_file(folder, kernel.profile.id), quote, kernel.profile.source);
            text +=
                faults.empty() ? "" : fmt::format("Kernel {} is faulty.\n{}", kernel.title, faults);
        } catch (const std::runtime_error& error) {
            throw steps::Unsupported{fmt::format("Oclgrind cannot simulate the kernel {}: {}",
                                                 kernel.title, error.what())};
        }
    }
    return text;
}

}  // namespace inspect
