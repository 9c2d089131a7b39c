#include "inspect/report/faults.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>

#include "inspect/model/recording.hpp"
#include "support/oclgrind_log.hpp"

namespace inspect {

std::string describe_faults(const std::vector<Kernel>& kernels,
                            const std::filesystem::path& folder) {
    std::string text = tools::explain_oclgrind_log(
        log_file(folder, ""), [](const tools::LoggedLine& /*line*/) { return ""; });
    for (const Kernel& kernel : kernels) {
        const auto quote = [&](const tools::LoggedLine& line) {
            return kernel.source.line_at({"", line.number}).quoted();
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
