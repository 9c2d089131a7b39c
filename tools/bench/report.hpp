// Results as text: a table for a person, CSV for a program, and the file of figures in docs/.
#pragma once

#include <string>
#include <vector>

#include "trial.hpp"

namespace bench {

/// A finished trial.
struct Result {
    std::string name;
    std::string size;
    std::string unit;
    Outcome outcome;
};

inline constexpr std::string_view csv_header = "case,size,implementation,ms\n";

/// Times, rates, and how `steps` compares with each of the others.
std::string table(const Result& result);

/// One line for each contender, to follow csv_header.
std::string csv_rows(const Result& result);

/// One line for each peer that did not run.
std::string absences(const Result& result);

/// Lines starting `#` that name the device, driver, peers, method and best rungs, then the CSV.
std::string figures(const cl::Device& device, std::size_t rounds,
                    const std::vector<Result>& results);

}  // namespace bench
