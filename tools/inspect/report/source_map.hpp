// A driver gets a program as one text with no name. This finds the files that the text came from.
#pragma once

#include <string>
#include <vector>

#include "inspect/model/profile.hpp"

namespace inspect {

/// A file that may be a part of a program, or may hold the program as a string.
struct SourceFile {
    std::string name;
    std::string text;  ///< With plain line ends and no byte order mark.
};

/// A line as the reader knows it.
struct Line {
    std::string file;
    Count number = 0;
    std::string text;

    bool operator==(const Line&) const = default;

    /// "file:number"
    std::string where() const;

    /// Where it is and what it says, indented, with a line end, and safe for a terminal.
    std::string quoted() const;
};

/// Stands for the file of lines that were found in none. They are numbered within the program.
constexpr const char* unknown_file = "<source>";

class SourceMap {
public:
    /// Where two files fit the same lines, the longer one wins, and then the earlier one.
    SourceMap(const Profile& profile, const std::vector<SourceFile>& files);

    Line line_at(const Place& place) const;

    /// All lines of the program, then those of the files that it includes.
    const std::vector<Line>& lines() const { return lines_; }

    /// True if no line that holds anything is in the unknown file.
    bool is_complete() const;

private:
    void find_joined_files(const std::string& source, const std::vector<SourceFile>& files);
    void find_in_host_code(const std::vector<SourceFile>& files);
    void follow_line_directives();
    void add_included_file(const std::string& name);

    std::vector<Line> lines_;
    std::vector<Place> places_;  ///< What the compiler calls each of them.
};

}  // namespace inspect
