#include "inspect/report/kernel.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include <fmt/format.h>

namespace inspect {
namespace {

std::vector<Row> rows_of(const Profile& profile, const SourceMap& source) {
    Profile by_line;
    for (Site site : profile.sites) {
        site.place.column = 0;
        by_line.add(site);
    }
    std::vector<Row> rows;
    rows.reserve(by_line.sites.size());
    for (const Site& site : by_line.sites) {
        rows.push_back({source.line_at(site.place), site});
    }
    return rows;
}

/// Where titles are the same, adds to each what `more` gives for it and its rank among them.
template <class More>
void tell_apart(std::vector<Kernel>& kernels, More more) {
    std::map<std::string, Count> uses;
    std::map<std::string, Count> seen;
    for (const Kernel& kernel : kernels) {
        ++uses[kernel.title];
    }
    for (Kernel& kernel : kernels) {
        if (uses[kernel.title] > 1) {
            kernel.title += more(kernel, ++seen[kernel.title]);
        }
    }
}

std::string describe_launches(const Profile& profile) {
    const auto& [x, y, z] = profile.group_size;
    const std::string size = z > 1   ? fmt::format("{} x {} x {}", x, y, z)
                             : y > 1 ? fmt::format("{} x {}", x, y)
                                     : std::to_string(x);
    const std::string barriers =
        profile.barriers == 0 ? "no barriers"
        : profile.barriers == profile.groups
            ? "1 barrier for each group"
            : brief(ratio(profile.barriers, profile.groups)) + " barriers for each group";
    return fmt::format("{}, {}, groups of {}, {}.", counted(profile.launches, "launch", "launches"),
                       counted(profile.items, "work-item"), size, barriers);
}

std::string describe_work(const Profile& profile) {
    const double busiest = ratio(profile.steps_if_all_busiest, profile.steps.total);
    return fmt::format(
        "Active lanes: {} of {}. {}", brief(profile.active_lanes()), profile.warp,
        busiest < 1.05
            ? "The work is spread evenly."
            : fmt::format("The busiest work-item does {} times the mean work.", brief(busiest)));
}

std::string describe_totals(const Profile& profile) {
    Totals global = profile.total(Access::global_load);
    global += profile.total(Access::global_store);
    Totals local = profile.total(Access::local_load);
    local += profile.total(Access::local_store);
    const std::string passes =
        local.requests == 0
            ? ""
            : fmt::format(" and {} (ideal {})", counted(local.cost, "pass", "passes"),
                          grouped(local.ideal));
    return fmt::format("In all: {} (ideal {}){}.", counted(global.cost, "sector"),
                       grouped(global.ideal), passes);
}

std::string describe_intensity(const Profile& profile) {
    const Count bytes = profile.total(Access::global_load).bytes +
                        profile.total(Access::global_store).bytes +
                        profile.total(Access::global_atomic).bytes;
    if (bytes == 0) {
        return "It reads and writes no global buffer.";
    }
    return fmt::format(
        "Operations for each of {} global bytes: {:.2f} floating-point, {:.2f} integer.",
        grouped(bytes), ratio(profile.float_operations, bytes),
        ratio(profile.integer_operations, bytes));
}

}  // namespace

std::vector<std::string> Kernel::summary() const {
    std::vector<std::string> sentences;
    if (profile.groups > 0) {
        sentences = {describe_launches(profile), describe_work(profile),
                     describe_intensity(profile), describe_totals(profile)};
    }
    if (profile.uncounted_groups > 0) {
        sentences.push_back(
            fmt::format("Not counted: {} that ran too long. Make the loops shorter.",
                        counted(profile.uncounted_groups, "work-group")));
    }
    return sentences.empty() ? std::vector<std::string>{"No work-group finished."} : sentences;
}

std::vector<Kernel> locate(std::vector<Profile> profiles, const std::vector<SourceFile>& files) {
    std::vector<Kernel> kernels;
    for (Profile& profile : profiles) {
        SourceMap source{profile, files};
        std::vector<Row> rows = rows_of(profile, source);
        std::string title = profile.kernel;
        kernels.push_back(
            {std::move(profile), std::move(title), std::move(source), std::move(rows)});
    }
    tell_apart(kernels, [](const Kernel& kernel, Count /*rank*/) {
        const std::filesystem::path file = kernel.source.line_at(kernel.profile.place).file;
        return " (" + file.filename().string() + ')';
    });
    tell_apart(kernels, [](const Kernel&, Count rank) { return fmt::format(" #{}", rank); });
    return kernels;
}

std::string grouped(Count number) {
    return number < 1000 ? std::to_string(number)
                         : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string brief(double number) {
    const std::string text = fmt::format("{:.1f}", number);
    return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

std::string counted(Count number, const std::string& one, const std::string& many) {
    return grouped(number) + ' ' + (number == 1 ? one : many.empty() ? one + 's' : many);
}

}  // namespace inspect
