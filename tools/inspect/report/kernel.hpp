// A kernel's counts, joined to its source: what each of the reports is made from.
#pragma once

#include <string>
#include <vector>

#include "inspect/model/profile.hpp"
#include "inspect/report/source_map.hpp"

namespace inspect {

/// All accesses of one kind, to one array, on one line.
struct Row {
    Line line;
    Site site;
};

struct Kernel {
    Profile profile;
    std::string title;  ///< Its name, and what tells it from another kernel of that name.
    SourceMap source;
    std::vector<Row> rows;  ///< In the order of the source.

    /// A few sentences on the kernel as a whole.
    std::vector<std::string> summary() const;
};

/// Finds each profile's lines in `files`.
std::vector<Kernel> locate(std::vector<Profile> profiles, const std::vector<SourceFile>& files);

/// With thousands marked: "12,288".
std::string grouped(Count number);

/// With one decimal if it needs one: "4" or "4.5".
std::string brief(double number);

/// "1 lane" or "1,024 lanes".
std::string counted(Count number, const std::string& one, const std::string& many = "");

}  // namespace inspect
