#include "inspect/report/csv.hpp"

#include <fmt/format.h>

namespace inspect {
namespace {

/// Quoted if need be. An apostrophe stops a spreadsheet from running a name as a formula.
std::string cell(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

}  // namespace

std::string csv_report(const std::vector<Kernel>& kernels) {
    std::string text = "kernel,file,line,access,requests,lanes,cost,ideal\n";
    for (const Kernel& kernel : kernels) {
        Profile all_arrays;
        for (const Row& row : kernel.rows) {
            all_arrays.add({row.site.place, row.site.access, "", row.site.totals});
        }
        for (const Site& site : all_arrays.sites) {
            const Line line = kernel.source.line_at(site.place);
            const Totals& totals = site.totals;
            text += fmt::format("{},{},{},{},{},{:g},{:g},{:g}\n", cell(kernel.title),
                                cell(line.file), line.number, name_of(site.access), totals.requests,
                                totals.mean(totals.lanes), totals.mean(totals.cost),
                                totals.mean(totals.ideal));
        }
    }
    return text;
}

}  // namespace inspect
